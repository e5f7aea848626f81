//! What an order would cost, for the page before its last button. It locks nothing, and promises nothing.

use base::{
    Result,
    actor::{Actor, Role},
    ids::SeatId,
};
use sqlx::PgPool;

use super::{
    Choices, Quote, SeatChoice,
    decide::{Request, price},
    policy::Policy,
};
use crate::programme::Performance;

pub async fn for_customer(
    db: &PgPool,
    customer: Actor,
    performance: &Performance,
    seats: &[SeatId],
    choices: &Choices,
) -> Result<Quote> {
    preview(db, &Policy::Booking(customer.into()), performance, SeatChoice::new(seats.iter().copied())?, choices).await
}

pub async fn for_desk(
    db: &PgPool,
    actor: Actor,
    performance: &Performance,
    seats: &[SeatId],
    choices: &Choices,
) -> Result<Quote> {
    actor.require_for(Role::Seller, performance.show_id)?;
    let seats = SeatChoice::for_staff(seats.iter().copied())?;
    preview(db, &Policy::Desk { even_if_blocked: true, seen: None }, performance, seats, choices).await
}

async fn preview(
    db: &PgPool,
    policy: &Policy,
    performance: &Performance,
    seats: SeatChoice,
    choices: &Choices,
) -> Result<Quote> {
    let (layout, wanted) = (performance.layout(db).await?, seats.clone().into());
    let request = Request { choices, ..Request::plain(policy, &wanted) };
    let usage = request.demand().read(&mut *db.acquire().await?, performance).await?;
    price(performance, request, layout.seats().filter(|(id, _)| seats.contains(id)), &usage)
}
