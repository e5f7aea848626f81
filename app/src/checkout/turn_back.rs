//! Where a refused hold or booking sends the customer. The choice is kept, and the map sees for itself
//! which seats have gone and how the sale stands.

use base::{
    Error, Result,
    error::Refusal,
    ids::{PerformanceId, SeatId},
};
use ticketing::orders::MAX_SEATS_PER_BOOKING;

use super::Next;
use crate::request::{Flash, Via, WithParam, paths, say, t};

/// So that a choice that is too large can be cut down by its chooser, and still fits in an address.
pub const MOST_SEATS_KEPT: usize = 2 * MAX_SEATS_PER_BOOKING;

pub fn with_seats(performance: PerformanceId, seats: &[SeatId], via: Via, error: Error) -> Result<Next> {
    let query = via.on(paths::with_seats("", &seats[..seats.len().min(MOST_SEATS_KEPT)]));
    let reason = match error {
        Error::Invalid { .. } if seats.is_empty() => t!("done-nothing-chosen"),
        Error::Invalid { .. } if seats.len() > MAX_SEATS_PER_BOOKING => say(error.message()),
        error => return with_query(performance, &query, error),
    };
    Ok(Next::to(format!("{}{query}", paths::SeatMap(performance))).saying(Flash::bad(reason)))
}

/// Given the party, the map finds the best seats for itself, or says why there are none.
pub fn with_party(performance: PerformanceId, party: [(&str, &str); 3], via: Via, error: Error) -> Result<Next> {
    with_query(performance, &via.on(paths::with_seats("", &[])).with_params(party), error)
}

fn with_query(performance: PerformanceId, query: &str, error: Error) -> Result<Next> {
    let map = format!("{}{query}", paths::SeatMap(performance));
    match error {
        Error::SignedOut => {
            Ok(Next::to(paths::with_next(paths::SignIn, &map)).saying(Flash::info(t!("checkout-sign-in-first"))))
        }
        Error::SeatsTaken { .. }
        | Error::NotTogether { .. }
        | Error::Refused(Refusal::SoldOut | Refusal::NoPrice | Refusal::NotOnSale | Refusal::EmailNotConfirmed, _) => {
            Ok(Next::to(map))
        }
        Error::Refused(Refusal::NotYourTurn, _) => Ok(Next::to(format!("{}{query}", paths::WaitingRoom(performance)))),
        Error::Refused(_, reason) | Error::Invalid { field: "code", message: reason } => {
            Ok(Next::to(map).saying(Flash::bad(say(reason))))
        }
        error => Err(error),
    }
}
