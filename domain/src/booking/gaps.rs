//! A performance may refuse a choice that leaves a single seat stranded, if another choice exists.

use sqlx::PgConnection;

use crate::{
    Result,
    error::Refusal,
    ids::{AccountId, SeatId},
    inventory::{Availability, Found, Layout, Mark, Party, Performance},
    text,
};

pub(super) async fn check(
    tx: &mut PgConnection,
    performance: &Performance,
    customer: AccountId,
    seats: &[SeatId],
) -> Result<()> {
    let layout = Layout::within(tx, &performance.hall).await?;
    let vacancy = Availability::of(tx, performance).await?.vacancy(&layout, Some(customer));
    let chosen: Vec<_> = seats.iter().filter_map(|&id| layout.position(id)).collect();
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
    let places = text::some_of(stranded.iter().map(|&position| &layout.plan.seats()[position].place));
    Err(Refusal::SeatStranded.because(format!("This would leave {places} alone. Move along, or take it too.")))
}
