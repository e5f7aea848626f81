//! What someone asks for at once: certain seats, or the best for a party.

use base::{Error, Result, ids::SeatId, msg};
use serde::Serialize;

use crate::halls::Party;

/// For a customer's own booking.
pub const MAX_SEATS_PER_BOOKING: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Wanted {
    These(SeatChoice),
    Best(Party),
}

/// Sorted and without repeats, so that the same seats are the same request.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatChoice(Vec<SeatId>);

impl SeatChoice {
    pub fn new(seats: impl IntoIterator<Item = SeatId>) -> Result<Self> {
        let seats = Self::for_staff(seats)?;
        check_count("seat_ids", seats.len())?;
        Ok(seats)
    }

    /// Up to the whole hall.
    pub fn for_staff(seats: impl IntoIterator<Item = SeatId>) -> Result<Self> {
        let mut seats: Vec<_> = seats.into_iter().collect();
        seats.sort();
        seats.dedup();
        if seats.is_empty() {
            return Err(Error::invalid("seat_ids", msg!("order-needs-a-seat")));
        }
        Ok(Self(seats))
    }

    pub fn contains(&self, seat: &SeatId) -> bool {
        self.0.binary_search(seat).is_ok()
    }
}

impl std::ops::Deref for SeatChoice {
    type Target = [SeatId];

    fn deref(&self) -> &[SeatId] {
        &self.0
    }
}

impl Wanted {
    /// Nothing, for a party whose seats are yet to be found.
    pub(super) fn named(&self) -> &[SeatId] {
        match self {
            Self::These(seats) => seats,
            Self::Best(_) => &[],
        }
    }
}

impl From<SeatChoice> for Wanted {
    fn from(seats: SeatChoice) -> Self {
        Self::These(seats)
    }
}

/// An empty category is any.
pub fn party(size: usize, category: &str, wheelchair: bool) -> Result<Party> {
    check_count("count", size)?;
    Ok(Party { size, category: (!category.is_empty()).then(|| category.to_owned()), wheelchair })
}

fn check_count(field: &'static str, seats: usize) -> Result<()> {
    match seats {
        0 => Err(Error::invalid(field, msg!("order-needs-a-seat"))),
        1..=MAX_SEATS_PER_BOOKING => Ok(()),
        _ => Err(Error::invalid(field, msg!("order-too-large", max = MAX_SEATS_PER_BOOKING))),
    }
}
