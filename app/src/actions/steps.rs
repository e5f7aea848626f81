//! What each server function does: parse, call one operation, and choose the next page.

use domain::{
    Error,
    booking::{self, IdempotencyKey, Order, SeatChoice, Which},
    ids::{PerformanceId, SeatId},
};

use super::Next;
use crate::{
    pages::{auth::sign_in, performances::choose},
    problem::Problem,
    web::{Done, Via, Visit},
};

pub async fn hold(performance: &str, seats: &[i64], via: Option<String>) -> Result<Next, Problem> {
    let via = Via::parse(&via.unwrap_or_default());
    let (visit, performance, seats) = (Visit::current()?, performance.parse()?, seat_ids(seats));
    let outcome = async {
        let choice = SeatChoice::new(seats.iter().copied())?;
        booking::hold::place(visit.db(), visit.actor()?, performance, &choice).await
    };
    match outcome.await {
        Ok(()) => Ok(Next(via.on(format!("/checkout/{performance}")))),
        Err(error) => back_to_the_map(error, performance, &seats, via),
    }
}

pub async fn release(performance: &str) -> Result<Next, Problem> {
    let (visit, performance) = (Visit::current()?, performance.parse()?);
    booking::hold::release(visit.db(), visit.actor()?, performance).await?;
    Ok(Next(Done::Released.at(&format!("/performances/{performance}"))))
}

pub async fn confirm(performance: &str, key: &str, seats: &[i64], via: Option<String>) -> Result<Next, Problem> {
    let via = Via::parse(&via.unwrap_or_default());
    let (visit, performance, seats) = (Visit::current()?, performance.parse()?, seat_ids(seats));
    let order = Order { key: IdempotencyKey::parse(key)?, performance, seats: SeatChoice::new(seats)?, channel: via.0 };
    let outcome = async { booking::book(visit.db(), visit.actor()?, &order).await };
    match outcome.await {
        Ok(receipt) => Ok(Next(Done::Booked.at(&format!("/bookings/{}", receipt.booking.id)))),
        Err(error) => back_to_the_map(error, performance, &order.seats, via),
    }
}

pub async fn cancel(booking: &str, ticket: Option<&str>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let which = ticket.map(str::parse).transpose()?.map_or(Which::All, Which::One);
    let booking = booking::cancel(visit.db(), visit.actor()?, booking.parse()?, which).await?;
    Ok(Next(Done::Cancelled.at(&format!("/bookings/{}", booking.id))))
}

fn seat_ids(seats: &[i64]) -> Vec<SeatId> {
    seats.iter().copied().map(SeatId).collect()
}

/// An ordinary setback keeps the choice. The map sees for itself which seats have gone.
fn back_to_the_map(error: Error, performance: PerformanceId, seats: &[SeatId], via: Via) -> Result<Next, Problem> {
    let map = choose::path(performance, seats, via);
    match error {
        Error::SignedOut => Ok(Next(sign_in::path(&Done::SignedInToBook.at(&map)))),
        Error::SeatsTaken { .. } => Ok(Next(map)),
        Error::Refused(refusal, _) => Ok(Next(format!("{map}&refused={}", refusal.code()))),
        Error::Invalid { .. } if seats.is_empty() => Ok(Next(Done::NothingChosen.at(&map))),
        error => Err(error.into()),
    }
}
