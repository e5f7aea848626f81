//! Which seats are free, for showing. It never decides a booking: the locked stock rows do.

use std::{collections::HashMap, sync::Arc};

use base::{
    Result,
    ids::{AccountId, SeatId},
};
use chrono::{DateTime, Utc};
use sqlx::{PgExecutor, PgPool};

use super::State;
use crate::{
    halls::{Layout, Mark, Seat, Vacancy},
    programme::Performance,
};

/// Holds a seat whose hold has run out while parties wait, until they have been offered it.
pub(crate) const THE_LIST: AccountId = AccountId(uuid::Uuid::nil());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatStatus {
    Free,
    /// By a customer or, under [`THE_LIST`], for the waiting list.
    Held {
        by: AccountId,
    },
    Booked,
    /// By staff, or for want of a price.
    Blocked,
    /// To an outside seller. The public cannot tell it from a blocked one.
    Allocated,
}

impl SeatStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Held { .. } => "held",
            Self::Booked => "booked",
            Self::Blocked | Self::Allocated => "blocked",
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Free => '.',
            Self::Held { .. } => 'h',
            Self::Booked => 'B',
            Self::Blocked | Self::Allocated => 'x',
        }
    }

    /// One's own hold is no obstacle.
    pub fn is_open_to(self, customer: Option<AccountId>) -> bool {
        match self {
            Self::Free => true,
            Self::Held { by } => Some(by) == customer,
            Self::Booked | Self::Blocked | Self::Allocated => false,
        }
    }

    pub(super) fn of(state: State, holder: Option<AccountId>) -> Self {
        match (state, holder) {
            (State::Booked, _) => Self::Booked,
            (State::Blocked, Some(by)) if by != THE_LIST => Self::Held { by },
            (State::Blocked, _) => Self::Blocked,
            (State::Allocated, _) => Self::Allocated,
            (State::Free, Some(by)) => Self::Held { by },
            (State::Free, None) => Self::Free,
        }
    }
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Availability {
    not_free: Arc<HashMap<SeatId, SeatStatus>>,
    /// When the first of its holds runs out.
    pub next_lapse: Option<DateTime<Utc>>,
}

impl Availability {
    pub async fn of(db: impl PgExecutor<'_>, performance: &Performance) -> Result<Self> {
        // Arrays, because a row for each seat costs several times as much to send and to read.
        let seats = sqlx::query!(
            r#"select array_agg(seat_id) filter (where state = 'booked') as "booked: Vec<SeatId>",
                      array_agg(seat_id) filter (where state = 'blocked') as "blocked: Vec<SeatId>",
                      array_agg(seat_id) filter (where state = 'allocated') as "allocated: Vec<SeatId>",
                      array_agg(seat_id) filter (where state = 'free') as "held: Vec<SeatId>",
                      array_agg(holder((select has_waiting_party($1)), held_by, held_until)) filter (where state = 'free') as "holders: Vec<AccountId>",
                      min(held_until) filter (where held_until > statement_timestamp()) as next_lapse,
                      case when $2 then unpriced_seats($1) end as "unpriced: Vec<SeatId>"
               from stock
               where performance_id = $1 and (state <> 'free' or holder((select has_waiting_party($1)), held_by, held_until) is not null)"#,
            performance.id.0,
            !performance.unpriced.is_empty(),
        )
        .fetch_one(db)
        .await?;
        let holds = seats.holders.into_iter().flatten().map(|by| SeatStatus::Held { by });
        let statuses = (seats.held.into_iter().flatten().zip(holds))
            .chain(seats.unpriced.into_iter().flatten().map(|seat| (seat, SeatStatus::Blocked)))
            .chain(seats.booked.into_iter().flatten().map(|seat| (seat, SeatStatus::Booked)))
            .chain(seats.allocated.into_iter().flatten().map(|seat| (seat, SeatStatus::Allocated)))
            .chain(seats.blocked.into_iter().flatten().map(|seat| (seat, SeatStatus::Blocked)));
        Ok(Self { not_free: Arc::new(statuses.collect()), next_lapse: seats.next_lapse })
    }

    /// As it is for someone whose presale code opens `block`.
    pub async fn opening(mut self, db: impl PgExecutor<'_>, performance: &Performance, block: &str) -> Result<Self> {
        let rows = sqlx::query!(
            r#"select seat_id, holder(false, held_by, held_until) as "holder: AccountId" from stock
               where performance_id = $1 and block_name = $2 and covered_blocks[1] is null
                 and seat_id <> all(coalesce((select case when $3 then unpriced_seats($1) end), '{}'))"#,
            performance.id.0,
            block,
            !performance.unpriced.is_empty(),
        );
        let statuses = rows.fetch_all(db).await?.into_iter();
        Arc::make_mut(&mut self.not_free)
            .extend(statuses.map(|row| (row.seat_id, SeatStatus::of(State::Free, row.holder))));
        Ok(self)
    }

    /// Reads again each seat that the customer has, has had, or asks about. False if there is none.
    pub async fn refresh_for(
        &mut self,
        db: &PgPool,
        performance: &Performance,
        customer: AccountId,
        asked_about: &[SeatId],
    ) -> Result<bool> {
        let was_held = self.not_free.iter().filter(|(_, status)| **status == SeatStatus::Held { by: customer });
        let seats: Vec<_> = was_held.map(|(id, _)| id).chain(asked_about).copied().collect();
        let rows = sqlx::query!(
            r#"select seat_id, state, holder((select has_waiting_party($1)), held_by, held_until) as "holder: AccountId",
                      seat_id = any((select case when $4 then unpriced_seats($1) end)::bigint[]) as is_unpriced
             from stock
             where performance_id = $1 and seat_id = any($3::bigint[]
                 || array(select seat_id from stock where performance_id = $1 and held_by = $2)
                 || array(select seat_id from booking join ticket on booking_id = booking.id
                          where customer_id = $2 and booking.performance_id = $1))"#,
            performance.id.0,
            customer.0,
            seats as _,
            !performance.unpriced.is_empty(),
        )
        .fetch_all(db)
        .await?;
        for row in &rows {
            let status = match SeatStatus::of(row.state, row.holder) {
                SeatStatus::Free | SeatStatus::Held { .. } if row.is_unpriced == Some(true) => SeatStatus::Blocked,
                status => status,
            };
            if status != self.status(row.seat_id) {
                Arc::make_mut(&mut self.not_free).insert(row.seat_id, status);
            }
        }
        Ok(!rows.is_empty())
    }

    pub fn status(&self, seat: SeatId) -> SeatStatus {
        self.not_free.get(&seat).copied().unwrap_or(SeatStatus::Free)
    }

    /// The seats that are open to `customer`, for finding the best of them.
    pub fn vacancy<'a>(&self, layout: &'a Layout, customer: Option<AccountId>) -> Vacancy<'a> {
        let free = layout.ids().iter().map(|&seat| self.status(seat).is_open_to(customer));
        Vacancy::new(&layout.plan, layout.seating(), free.collect())
    }

    /// `wanted`, with as many places of each area as it has, but open ones for as long as there are any.
    pub fn with_open_places(&self, layout: &Layout, wanted: &[SeatId], customer: Option<AccountId>) -> Vec<SeatId> {
        let mut seats: Vec<_> = wanted.iter().copied().filter(|&id| !layout.is_place(id)).collect();
        for (_, places) in layout.areas() {
            let is_open = |id: &&SeatId| self.status(**id).is_open_to(customer);
            let open_first = places.iter().filter(is_open).chain(places.iter().rev().filter(|id| !is_open(id)));
            seats.extend(open_first.take(wanted.iter().filter(|id| places.contains(id)).count()));
        }
        seats
    }

    /// A free seat for each lost one, not among `kept`: of the same category if there is one, and never a
    /// wheelchair place for someone who did not choose one. A party that has lost all its seats stays side by side.
    pub fn alternatives(&self, layout: &Layout, lost: &[SeatId], kept: &[SeatId]) -> Vec<SeatId> {
        let lost = &Vec::from_iter(lost.iter().copied().filter(|&id| !layout.is_place(id)));
        let run = if kept.is_empty() { self.nearest_run(layout, lost) } else { None };
        run.unwrap_or_else(|| self.nearest_to_each(layout, lost, kept))
    }

    /// Of the same categories as `lost`, and with as many wheelchair places.
    fn nearest_run(&self, layout: &Layout, lost: &[SeatId]) -> Option<Vec<SeatId>> {
        let (seats, lost) = (layout.plan.seats(), Vec::from_iter(lost.iter().filter_map(|&id| layout.position(id))));
        if lost.len() < 2 {
            return None;
        }
        let marked = |run: &[usize], mark| run.iter().filter(|&&seat| seats[seat].mark == Some(mark)).count();
        let suits = |&seat: &usize| {
            self.status(layout.ids()[seat]) == SeatStatus::Free
                && lost.iter().any(|&was| seats[was].category == seats[seat].category)
        };
        let stretches = layout.seating().benches.iter().flat_map(|bench| bench.split(|seat| !suits(seat)));
        let runs = (stretches.flat_map(|stretch| stretch.windows(lost.len())))
            .filter(|run| marked(run, Mark::Wheelchair) == marked(&lost, Mark::Wheelchair));
        let scored = runs.map(|run| {
            let unlike = Mark::ALL.map(|mark| marked(run, mark).abs_diff(marked(&lost, mark))).iter().sum::<usize>();
            let distance: f64 = run.iter().zip(&lost).map(|(&seat, &was)| seats[seat].at.distance(seats[was].at)).sum();
            (unlike, distance, run)
        });
        scored.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, run)| layout.ids_at(run))
    }

    fn nearest_to_each(&self, layout: &Layout, lost: &[SeatId], kept: &[SeatId]) -> Vec<SeatId> {
        let mut found = Vec::new();
        // A party wants to sit together, so what is left of it counts for more than where the lost seat was.
        let mut party: Vec<_> = kept.iter().filter_map(|&id| Some(layout.seat(id)?.at)).collect();
        for wanted in lost.iter().filter_map(|&id| layout.seat(id)) {
            let unlike = |seat: &Seat| (seat.mark != wanted.mark, seat.category != wanted.category);
            let distance = |seat: &Seat| {
                let to_party = party.iter().map(|at| at.distance(seat.at)).reduce(f64::min);
                to_party.unwrap_or(0.0) * 10.0 + seat.at.distance(wanted.at)
            };
            let nearest = (layout.seats())
                .filter(|(id, seat)| self.status(*id) == SeatStatus::Free && !seat.place.is_unreserved())
                .filter(|(id, _)| !kept.contains(id) && !found.contains(id))
                .filter(|(_, seat)| seat.mark != Some(Mark::Wheelchair) || seat.mark == wanted.mark)
                .min_by(|(_, a), (_, b)| {
                    let by_distance = || distance(a).total_cmp(&distance(b));
                    unlike(a).cmp(&unlike(b)).then_with(by_distance)
                });
            found.extend(nearest.map(|(id, _)| id));
            party.extend(nearest.map(|(_, seat)| seat.at));
        }
        found
    }
}
