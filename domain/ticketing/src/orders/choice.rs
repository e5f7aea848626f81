//! What someone asks for at once: certain seats, or the best for a party.

use base::{Error, Result, ids::SeatId, msg};
use serde::Serialize;

use crate::halls::Party;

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
        let mut seats: Vec<_> = seats.into_iter().collect();
        seats.sort();
        seats.dedup();
        check_count("seat_ids", seats.len())?;
        Ok(Self(seats))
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
