//! Which seats are free, for showing. It never decides a booking: the locked stock rows do.

use std::collections::HashMap;

use sqlx::PgPool;

use super::{Layout, Mark, Performance, Seat, stock::State};
use crate::{
    Result,
    ids::{AccountId, SeatId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatStatus {
    Free,
    Held { by: AccountId },
    Booked,
    Blocked,
}

impl SeatStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Held { .. } => "held",
            Self::Booked => "booked",
            Self::Blocked => "blocked",
        }
    }

    /// One's own hold is no obstacle.
    pub fn is_open_to(self, customer: Option<AccountId>) -> bool {
        match self {
            Self::Free => true,
            Self::Held { by } => Some(by) == customer,
            Self::Booked | Self::Blocked => false,
        }
    }

    pub(super) fn of(state: State, holder: Option<AccountId>) -> Self {
        match (state, holder) {
            (State::Booked, _) => Self::Booked,
            (State::Blocked, _) => Self::Blocked,
            (State::Free, Some(by)) => Self::Held { by },
            (State::Free, None) => Self::Free,
        }
    }
}

#[derive(Debug)]
pub struct Availability {
    not_free: HashMap<SeatId, SeatStatus>,
}

impl Availability {
    pub async fn of(db: &PgPool, performance: &Performance) -> Result<Self> {
        let rows = sqlx::query!(
            "select seat_id, state, held_by from stock
             where performance_id = $1 and (state <> 'free' or held_until > now())",
            performance.id.0,
        )
        .fetch_all(db)
        .await?;
        let statuses = rows.into_iter().map(|row| (row.seat_id, SeatStatus::of(row.state, row.held_by)));
        Ok(Self { not_free: statuses.collect() })
    }

    pub fn status(&self, seat: SeatId) -> SeatStatus {
        self.not_free.get(&seat).copied().unwrap_or(SeatStatus::Free)
    }

    /// For each lost seat, the nearest free one that is not among `kept`: of the same category if
    /// there is one, and never a wheelchair place for someone who did not choose one.
    pub fn stand_ins(&self, layout: &Layout, lost: &[SeatId], kept: &[SeatId]) -> Vec<SeatId> {
        let mut found = Vec::new();
        // A party wants to sit together, so what is left of it counts for more than where the lost seat was.
        let party: Vec<_> = kept.iter().filter_map(|&id| Some(layout.seat(id)?.at)).collect();
        for wanted in lost.iter().filter_map(|&id| layout.seat(id)) {
            let unlike = |seat: &Seat| (seat.mark != wanted.mark, seat.category != wanted.category);
            let distance = |seat: &Seat| {
                let to_party = party.iter().map(|at| at.distance(seat.at)).reduce(f64::min);
                to_party.unwrap_or(0.0) * 10.0 + seat.at.distance(wanted.at)
            };
            let nearest = (layout.seats())
                .filter(|(id, _)| self.status(*id) == SeatStatus::Free)
                .filter(|(id, _)| !kept.contains(id) && !found.contains(id))
                .filter(|(_, seat)| seat.mark != Some(Mark::Wheelchair) || seat.mark == wanted.mark)
                .min_by(|(_, a), (_, b)| {
                    let by_distance = || distance(a).total_cmp(&distance(b));
                    unlike(a).cmp(&unlike(b)).then_with(by_distance)
                });
            found.extend(nearest.map(|(id, _)| id));
        }
        found
    }
}
