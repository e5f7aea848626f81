//! Seats at their prices. The review page shows a quote, and a booking stores one.

use base::{Result, error::Refusal, ids::SeatId, money::Money, msg};

use super::Agreement;
use crate::{
    halls::{Mark, Place, Seat},
    programme::Performance,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub seat: SeatId,
    pub place: Place,
    pub category: String,
    pub mark: Option<Mark>,
    pub price: Money,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub lines: Vec<Line>,
}

impl Quote {
    /// In the order of `seats`. A seat without a price is refused, to the desk too.
    pub fn of<'a>(performance: &Performance, seats: impl IntoIterator<Item = (SeatId, &'a Seat)>) -> Result<Self> {
        let line = |(seat, Seat { place, category, mark, .. }): (SeatId, &Seat)| {
            let unpriced = || Refusal::NoPrice.because(msg!("seat-awaits-price", place, category));
            let price = performance.price(category).ok_or_else(unpriced)?;
            Ok(Line { seat, place: place.clone(), category: category.clone(), mark: *mark, price })
        };
        Ok(Self { lines: seats.into_iter().map(line).collect::<Result<_>>()? })
    }

    pub fn seats(&self) -> Vec<SeatId> {
        self.lines.iter().map(|line| line.seat).collect()
    }

    /// What a buyer who accepts this agrees to.
    pub fn agreement(&self, performance: &Performance) -> Agreement {
        let mut marks: Vec<_> = self.lines.iter().filter_map(|line| Some((line.seat, line.mark?))).collect();
        marks.sort_by_key(|&(seat, _)| seat);
        Agreement {
            total: Some(self.lines.iter().map(|line| line.price.minor).sum()),
            starts_at: Some(performance.starts_at.utc()),
            cancel_until: Some(performance.cancel_deadline().utc()),
            marks: Some(marks),
        }
    }
}
