//! Unreserved places. A request names some places of an area, and any others of that area do as well.

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{Result, error::Refusal, ids::SeatId, msg};
use sqlx::{Acquire, PgConnection};

use super::policy::Policy;
use crate::{
    halls::Layout,
    programme::Performance,
    stock,
    stock::{LockedSeat, Taker},
};

/// The seats that a request names, and its places by area.
#[derive(Default)]
pub(super) struct Named<'a> {
    seats: Vec<SeatId>,
    areas: BTreeMap<&'a str, Vec<SeatId>>,
}

/// What a request gets.
pub(super) struct Found {
    pub seats: Vec<LockedSeat>,
    /// For each place that it named and does not get, the one that it gets instead.
    pub instead: HashMap<SeatId, SeatId>,
}

impl From<Vec<LockedSeat>> for Found {
    fn from(seats: Vec<LockedSeat>) -> Self {
        Self { seats, instead: HashMap::new() }
    }
}

impl<'a> Named<'a> {
    /// None if it names seats alone.
    pub fn with_places(layout: &'a Layout, ids: &[SeatId]) -> Option<Self> {
        let mut named = Self::default();
        for &id in ids {
            match layout.seat(id).filter(|seat| seat.place.is_unreserved()) {
                Some(seat) => named.areas.entry(&seat.place.zone).or_default().push(id),
                None => named.seats.push(id),
            }
        }
        (!named.areas.is_empty()).then_some(named)
    }

    /// Places that someone else has locked are passed over, so simultaneous buyers fan out. Only if that leaves too
    /// few does this wait for them. `own` are seats that the caller is about to give up: locked, but not returned.
    pub async fn lock(
        &self,
        tx: &mut PgConnection,
        performance: &Performance,
        taker: Taker<'_>,
        policy: &Policy,
        own: &[SeatId],
    ) -> Result<Found> {
        let search = Search { performance, taker, policy };
        let mut patient = false;
        loop {
            // A look that fails is rolled back, because waiting while holding other seats could deadlock.
            let mut look = tx.begin().await?;
            if let Some(found) = self.look(&mut look, search, own, patient).await? {
                look.commit().await?;
                return Ok(found);
            }
            look.rollback().await?;
            // Whoever has waited in vain looks for unlocked places again, or a crowd would queue for each in turn.
            patient = !patient;
        }
    }

    async fn look(
        &self,
        tx: &mut PgConnection,
        search: Search<'_>,
        own: &[SeatId],
        patient: bool,
    ) -> Result<Option<Found>> {
        let id = search.performance.id;
        if !patient {
            stock::lock(tx, id, &[own, &self.seats].concat()).await?;
        }
        let (mut places, mut instead) = (HashSet::new(), HashMap::new());
        for (area, named) in &self.areas {
            let open = search.open_places(tx, area, named, !patient).await?;
            match (open.len() < named.len(), patient) {
                (true, true) => {
                    return Err(Refusal::SoldOut.because(msg!("area-has-too-few", area, count = open.len())));
                }
                (true, false) => return Ok(None),
                (false, _) => places.extend(&open),
            }
            let missed = named.iter().copied().filter(|place| !places.contains(place));
            instead.extend(missed.zip(open.iter().copied().filter(|place| named.binary_search(place).is_err())));
        }
        let all: Vec<_> = own.iter().chain(&self.seats).chain(&places).copied().collect();
        let mut seats = stock::lock(tx, id, &all).await?;
        seats.retain(|seat| places.contains(&seat.id) || self.seats.binary_search(&seat.id).is_ok());
        let is_open = |seat: &LockedSeat| seat.is_open_to(search.taker) || search.is_by_staff() && seat.is_unclaimed();
        let has_lost_one = seats.iter().any(|seat| places.contains(&seat.id) && !is_open(seat));
        Ok((!has_lost_one).then_some(Found { seats, instead }))
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    performance: &'a Performance,
    taker: Taker<'a>,
    policy: &'a Policy,
}

impl Search<'_> {
    fn is_by_staff(self) -> bool {
        matches!(self.policy, Policy::Desk { .. } | Policy::Settlement)
    }

    /// As many as are `named`, if there are so many: the taker's own first, then those of their code's block, then the
    /// named ones. Someone else's hold that has run out goes late, since they may yet book it. Staff find blocked
    /// places once no others are left, so that `decide` warns them.
    async fn open_places(self, tx: &mut PgConnection, area: &str, named: &[SeatId], lock: bool) -> Result<Vec<SeatId>> {
        let (id, customer, count) = (self.performance.id.0, self.taker.customer.map(|id| id.0), named.len() as i64);
        let places = sqlx::query_scalar!(
            r#"with open as not materialized (
                   select seat_id, ordinal,
                          case when held_by = $3 and held_until > now() then 0 when block_name = $5 then 1
                               when state = 'blocked' and not ($6 and seat_id = any($4)) then 5
                               when held_by <> $3 then 4
                               when seat_id = any($4) then 2 else 3 end as rank
                   from stock join seat on seat.id = seat_id
                   where performance_id = $1 and zone = $2 and row_label = ''
                     and (state = 'free' or block_name = $5 and covered_blocks[1] is null
                          or $9 and state = 'blocked')
                     and coalesce(holder(state = 'free' and (select has_waiting_party($1)), held_by, held_until), $3)
                         is not distinct from $3
               ), locked as (
                   select seat_id from stock join open using (seat_id)
                   where $8 and performance_id = $1 and state in ('free', 'blocked') and rank < 5
                   order by rank, ordinal limit $7 for no key update of stock skip locked)
               select seat_id as "seat_id!: SeatId" from locked
               union all
               (select seat_id from open where not $8 order by rank, ordinal limit $7)"#,
            id,
            area,
            customer,
            named as _,
            self.taker.block,
            self.policy.takes_blocked_seats(),
            count,
            lock,
            self.is_by_staff(),
        );
        Ok(places.fetch_all(tx).await?)
    }
}
