//! A performance may refuse a choice that leaves a single seat stranded, if another choice exists.

use base::{Result, error::Refusal, ids::SeatId, messages::some_of, msg};

use crate::halls::{Found, Layout, Mark, Party, Vacancy};

/// The whole hall, as one customer finds it.
pub(crate) struct House<'a> {
    pub layout: &'a Layout,
    pub vacancy: Vacancy<'a>,
}

impl House<'_> {
    pub(super) fn require_no_gap(&self, seats: &[SeatId]) -> Result<()> {
        let Self { layout, vacancy } = self;
        let chosen: Vec<_> =
            seats.iter().filter(|&&id| !layout.is_place(id)).filter_map(|&id| layout.position(id)).collect();
        let chosen_seats = || chosen.iter().map(|&position| &layout.plan.seats()[position]);

        let stranded = vacancy.stranded_by(&chosen);
        if stranded.is_empty() || chosen_seats().any(|seat| seat.mark == Some(Mark::Wheelchair)) {
            return Ok(());
        }
        let has_another_choice = |category: &String| {
            let party = Party { size: chosen.len(), category: Some(category.clone()), wheelchair: false };
            matches!(vacancy.find(&party), Found::Together(run) if vacancy.stranded_by(&run).is_empty())
        };
        if !chosen_seats().any(|seat| has_another_choice(&seat.category)) {
            return Ok(());
        }
        let places = some_of(stranded.iter().map(|&position| &layout.plan.seats()[position].place));
        Err(Refusal::SeatStranded.because(msg!("would-strand-seats", places)))
    }
}
