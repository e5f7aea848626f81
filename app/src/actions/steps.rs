//! What each server function does: parse, call one operation, and choose the next page.

use domain::{
    Error,
    booking::{self, IdempotencyKey, Order, SeatChoice, Wanted, Which},
    error::Refusal,
    ids::{PerformanceId, SeatId},
};

use super::Next;
use crate::{
    problem::Problem,
    web::{Done, Via, Visit, WithParam, paths},
};

pub async fn hold(performance: &str, seats: &[i64], via: Option<String>) -> Result<Next, Problem> {
    let via = Via::parse(&via.unwrap_or_default());
    let (visit, performance, seats) = (Visit::current()?, performance.parse()?, seat_ids(seats));
    let outcome = async {
        let choice = SeatChoice::new(seats.iter().copied())?;
        visit.foyer().hold(visit.actor()?, performance, &choice.into()).await
    };
    match outcome.await {
        Ok(()) => Ok(Next(via.on(paths::Review(performance)))),
        Err(error) => back_to_the_map(error, performance, &seats, via),
    }
}

pub async fn hold_best(
    performance: &str,
    count: usize,
    category: &str,
    wheelchair: bool,
    via: Option<String>,
) -> Result<Next, Problem> {
    let via = Via::parse(&via.unwrap_or_default());
    let (visit, performance) = (Visit::current()?, performance.parse()?);
    let wanted = Wanted::Best(booking::party(count, category, wheelchair)?);
    let outcome = async { visit.foyer().hold(visit.actor()?, performance, &wanted).await };

    // Given the party, the map finds the best seats for itself, or says why there are none.
    let count = count.to_string();
    let party = [("count", &*count), ("category", category), ("wheelchair", if wheelchair { "yes" } else { "" })];
    let query = via.on(paths::with_seats("", &[])).with_params(party);
    match outcome.await {
        Ok(()) => Ok(Next(via.on(paths::Review(performance)))),
        Err(error) => back_to(performance, &query, error),
    }
}

pub async fn release(performance: &str) -> Result<Next, Problem> {
    let (visit, performance) = (Visit::current()?, performance.parse()?);
    visit.foyer().release(visit.actor()?, performance).await?;
    Ok(Next(Done::Released.at(paths::SeatMap(performance))))
}

pub async fn confirm(
    performance: &str,
    key: &str,
    seats: &[i64],
    agreed: Option<&str>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let via = Via::parse(&via.unwrap_or_default());
    let (visit, performance, seats) = (Visit::current()?, performance.parse()?, seat_ids(seats));
    let seen = agreed.unwrap_or("{}");
    let agreed = serde_json::from_str(seen)
        .map_err(|_| Error::invalid("agreed", "The form is incomplete. Load the page again."))?;
    let wanted = SeatChoice::new(seats.iter().copied())?.into();
    let order = Order { key: IdempotencyKey::parse(key)?, performance, seats: wanted, channel: via.0, agreed };
    let outcome = async { visit.foyer().book(visit.actor()?, &order).await };
    match outcome.await {
        Ok(receipt) => Ok(Next(Done::Booked.at(paths::Booking(receipt.booking.id)))),
        // The review page finds for itself what differs from that.
        Err(Error::PriceChanged { .. } | Error::Refused(Refusal::TermsChanged, _)) => {
            Ok(Next(via.on(paths::Review(performance).with_param("seen", seen))))
        }
        Err(error) => back_to_the_map(error, performance, &seats, via),
    }
}

pub async fn cancel(booking: &str, ticket: Option<&str>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let which = ticket.map(str::parse).transpose()?.map_or(Which::All, Which::One);
    let booking = visit.foyer().cancel(visit.actor()?, booking.parse()?, which).await?;
    Ok(Next(Done::Cancelled.at(paths::Booking(booking.id))))
}

fn seat_ids(seats: &[i64]) -> Vec<SeatId> {
    seats.iter().copied().map(SeatId).collect()
}

/// An ordinary setback keeps the choice. The map sees for itself which seats have gone.
fn back_to_the_map(error: Error, performance: PerformanceId, seats: &[SeatId], via: Via) -> Result<Next, Problem> {
    let query = via.on(paths::with_seats("", seats));
    match error {
        Error::Invalid { .. } if seats.is_empty() => {
            Ok(Next(Done::NothingChosen.at(format!("{}{query}", paths::SeatMap(performance)))))
        }
        error => back_to(performance, &query, error),
    }
}

fn back_to(performance: PerformanceId, query: &str, error: Error) -> Result<Next, Problem> {
    let map = format!("{}{query}", paths::SeatMap(performance));
    match error {
        Error::SignedOut => Ok(Next(paths::with_next(paths::SignIn, &Done::SignedInToBook.at(&map)))),
        Error::SeatsTaken { .. }
        | Error::NotTogether { .. }
        | Error::Refused(Refusal::SoldOut | Refusal::NoPrice, _) => Ok(Next(map)),
        Error::Refused(Refusal::NotYourTurn, _) => Ok(Next(format!("{}{query}", paths::WaitingRoom(performance)))),
        Error::Refused(refusal, _) => Ok(Next(map.with_param("refused", refusal.code()))),
        error => Err(error.into()),
    }
}
