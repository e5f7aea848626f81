//! Where a refused hold or booking sends the customer. The choice is kept, and the map sees for itself
//! which seats have gone.

use base::{
    Error, Result,
    error::Refusal,
    ids::{PerformanceId, SeatId},
};

use crate::{
    components::Done,
    request::{Via, WithParam, paths},
};

pub fn with_seats(performance: PerformanceId, seats: &[SeatId], via: Via, error: Error) -> Result<String> {
    let query = via.on(paths::with_seats("", seats));
    match error {
        Error::Invalid { .. } if seats.is_empty() => {
            Ok(Done::NothingChosen.at(format!("{}{query}", paths::SeatMap(performance))))
        }
        error => with_query(performance, &query, error),
    }
}

/// Given the party, the map finds the best seats for itself, or says why there are none.
pub fn with_party(performance: PerformanceId, party: [(&str, &str); 3], via: Via, error: Error) -> Result<String> {
    with_query(performance, &via.on(paths::with_seats("", &[])).with_params(party), error)
}

fn with_query(performance: PerformanceId, query: &str, error: Error) -> Result<String> {
    let map = format!("{}{query}", paths::SeatMap(performance));
    match error {
        Error::SignedOut => Ok(paths::with_next(paths::SignIn, &Done::SignedInToBook.at(map))),
        Error::SeatsTaken { .. }
        | Error::NotTogether { .. }
        | Error::Refused(Refusal::SoldOut | Refusal::NoPrice, _) => Ok(map),
        Error::Refused(Refusal::NotYourTurn, _) => Ok(format!("{}{query}", paths::WaitingRoom(performance))),
        Error::Refused(refusal, _) => Ok(map.with_param("refused", refusal.code())),
        error => Err(error),
    }
}
