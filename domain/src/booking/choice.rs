//! The seats that someone asks for at once.

use serde::Serialize;

use crate::{Error, Result, ids::SeatId};

pub const MAX_SEATS_PER_BOOKING: usize = 50;

/// Sorted and without repeats, so that the same seats are the same request.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatChoice(Vec<SeatId>);

impl SeatChoice {
    pub fn new(seats: impl IntoIterator<Item = SeatId>) -> Result<Self> {
        let mut seats: Vec<_> = seats.into_iter().collect();
        seats.sort();
        seats.dedup();
        let message = match seats.len() {
            0 => "Choose at least one seat.".to_owned(),
            1..=MAX_SEATS_PER_BOOKING => return Ok(Self(seats)),
            _ => format!("One booking can have at most {MAX_SEATS_PER_BOOKING} seats."),
        };
        Err(Error::invalid("seat_ids", message))
    }
}

impl std::ops::Deref for SeatChoice {
    type Target = [SeatId];

    fn deref(&self) -> &[SeatId] {
        &self.0
    }
}
