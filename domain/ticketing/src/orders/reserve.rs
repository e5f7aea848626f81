//! Locking what any number of requests ask for, and deciding each in its turn.

use std::collections::HashMap;

use base::{
    Error, Result,
    ids::{AccountId, SeatId},
};
use sqlx::PgConnection;

use super::{
    Quote, Wanted, best,
    decide::{Request, decide, minds_gaps, screen},
    gaps::House,
    quota,
    quota::CustomerQuota,
    usage::Usage,
};
use crate::{
    halls::Layout,
    programme::Performance,
    stock,
    stock::{Availability, LockedSeat, SeatStatus},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Locking {
    /// For one request. Several that waited for each other's seats could deadlock.
    Wait,
    /// Passes over a request whose seats are not all to be had at once, or that uses a code or a limited type.
    Skip,
}

/// What a transaction has locked for one performance, as its earlier requests have left it.
pub(super) struct Reservation<'a> {
    performance: &'a Performance,
    pub quotas: HashMap<AccountId, CustomerQuota>,
    seats: HashMap<SeatId, LockedSeat>,
    availability: Option<Availability>,
}

/// None for a request that was passed over.
pub(super) type Decision = Option<Result<Quote>>;

/// The performance and the customers are locked. Earlier requests come first for a seat.
pub(super) async fn reserve<'a>(
    tx: &mut PgConnection,
    performance: &'a Performance,
    requests: &[Request<'_>],
    locking: Locking,
) -> Result<(Vec<Decision>, Reservation<'a>)> {
    let customers: Vec<_> = requests.iter().filter_map(|request| request.policy.customer()).collect();
    let quotas = quota::read(tx, performance.id, &customers).await?;
    let mut reservation = Reservation { performance, quotas, seats: HashMap::new(), availability: None };
    if locking == Locking::Skip {
        let named: Vec<_> = requests.iter().flat_map(|request| request.wanted.named()).copied().collect();
        let locked = stock::try_lock(tx, performance.id, &named).await?;
        reservation.seats = locked.into_iter().map(|seat| (seat.id, seat)).collect();
    }

    let mut decisions = Vec::new();
    for &request in requests {
        if let Err(refusal) = screen(performance, request, reservation.quota(request)) {
            decisions.push(Some(Err(refusal)));
            continue;
        }
        let demand = request.demand();
        let locked = match locking {
            Locking::Wait => Some((demand.lock(tx, performance).await?, reservation.wait_for(tx, request).await?)),
            Locking::Skip if demand.needs_locks(performance) => None,
            Locking::Skip => reservation.already_locked(request).map(|seats| (Usage::default(), seats)),
        };
        decisions.push(match locked {
            Some((usage, seats)) => Some(reservation.take(tx, request, &seats, &usage).await?),
            None => None,
        });
    }
    Ok((decisions, reservation))
}

/// The outcome of a batch of one that waited for its locks.
pub(super) fn only<T>(mut outcomes: Vec<Option<Result<T>>>) -> Result<T> {
    outcomes.pop().flatten().unwrap_or_else(|| Err(Error::internal("a request that waited was passed over")))
}

impl Reservation<'_> {
    fn quota(&self, request: Request) -> Option<&CustomerQuota> {
        self.quotas.get(&request.policy.customer()?)
    }

    /// Seats that a new hold gives up are locked with the rest, to keep the order of ids.
    async fn wait_for(&self, tx: &mut PgConnection, request: Request<'_>) -> Result<Vec<LockedSeat>> {
        let (performance, quota) = (self.performance, self.quota(request));
        let given_up = quota.filter(|_| request.policy.replaces_the_hold()).map_or(&[][..], |quota| &quota.marked);
        match request.wanted {
            Wanted::These(seats) => {
                let mut locked = stock::lock(tx, performance.id, &[given_up, seats].concat()).await?;
                locked.retain(|seat| seats.contains(&seat.id));
                Ok(locked)
            }
            Wanted::Best(party) => {
                let lacks_a_turn =
                    request.policy.shopper().is_some_and(|shopper| shopper.require_turn(performance).is_err());
                let among = quota.filter(|_| lacks_a_turn).map(|quota| &quota.held[..]);
                best::lock(tx, performance, request.policy.customer(), party, among, given_up).await
            }
        }
    }

    fn already_locked(&self, request: Request) -> Option<Vec<LockedSeat>> {
        let Wanted::These(seats) = request.wanted else { return None };
        seats.iter().map(|id| self.seats.get(id).cloned()).collect()
    }

    /// The outer error is a failure to read, and the inner one a refusal.
    async fn take(
        &mut self,
        tx: &mut PgConnection,
        request: Request<'_>,
        seats: &[LockedSeat],
        usage: &Usage,
    ) -> Result<Result<Quote>> {
        let mut layout = None;
        if minds_gaps(self.performance, request, self.quota(request)) {
            layout = Some(self.performance.layout_within(tx).await?);
            if self.availability.is_none() {
                self.availability = Some(Availability::of(tx, self.performance).await?);
            }
        }
        let house = layout.as_deref().and_then(|layout| self.house(layout, request));
        let decision = decide(self.performance, request, self.quota(request), seats, usage, house.as_ref());
        if decision.is_ok() {
            self.enter(request, seats);
        }
        Ok(decision)
    }

    fn house<'a>(&self, layout: &'a Layout, request: Request) -> Option<House<'a>> {
        let mut vacancy = self.availability.as_ref()?.vacancy(layout, request.policy.customer());
        let sold = self.seats.values().filter(|seat| seat.status == SeatStatus::Booked);
        sold.filter_map(|seat| layout.position(seat.id)).for_each(|position| vacancy.free[position] = false);
        Some(House { layout, vacancy })
    }

    /// So that the requests after this one see it.
    fn enter(&mut self, request: Request, seats: &[LockedSeat]) {
        for seat in seats {
            self.seats.entry(seat.id).and_modify(|seat| seat.status = SeatStatus::Booked);
        }
        if let Some(quota) = request.policy.customer().and_then(|customer| self.quotas.get_mut(&customer)) {
            quota.held.retain(|&id| seats.iter().all(|seat| seat.id != id));
            quota.booked += seats.len();
        }
    }
}
