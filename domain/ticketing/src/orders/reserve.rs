//! Locking what any number of requests ask for, and deciding each in its turn.

use std::{collections::HashMap, sync::Arc};

use base::{
    Error, Result, boxed,
    ids::{AccountId, SeatId},
};
use sqlx::PgConnection;

use super::{
    Quote, Wanted, best,
    decide::{Request, decide, minds_gaps, require_open, screen},
    gaps::House,
    places::{Found, Named},
    quota,
    quota::CustomerQuota,
    usage::Usage,
};
use crate::{
    halls::{Layout, Party, Vacancy},
    programme::Performance,
    stock,
    stock::{Availability, LockedSeat, SeatStatus, Taker},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Locking {
    /// For one request. Several that waited for each other's seats could deadlock.
    Wait,
    /// Passes over a request whose seats are not all to be had at once, or that uses a code, a limited type or an area.
    Skip,
    /// For a caller that has the performance to itself, and so gets the very places that it names.
    Sole,
}

/// What a transaction has locked for one performance, as its earlier requests have left it.
pub(super) struct Reservation<'a> {
    performance: &'a Performance,
    layout: Arc<Layout>,
    pub quotas: HashMap<AccountId, CustomerQuota>,
    seats: HashMap<SeatId, LockedSeat>,
    availability: Option<Availability>,
    /// By position, for finding the best seats. It is read once, however many ask for them.
    free: Option<Vec<bool>>,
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
    let layout = performance.layout_within(tx).await?;
    let mut reservation =
        Reservation { performance, layout, quotas, seats: HashMap::new(), availability: None, free: None };
    if locking != Locking::Wait {
        let mut named: Vec<_> = requests.iter().flat_map(|request| request.wanted.named()).copied().collect();
        if locking == Locking::Skip {
            named.retain(|&id| reservation.layout.seat(id).is_some_and(|seat| !seat.place.is_unreserved()));
        }
        let locked = stock::try_lock(tx, performance.id, &named).await?;
        reservation.seats = locked.into_iter().map(|seat| (seat.id, seat)).collect();
    }

    let mut decisions = Vec::new();
    for &request in requests {
        decisions.push(match locking {
            Locking::Wait => Some(reservation.waiting(tx, request).await?),
            Locking::Skip | Locking::Sole => reservation.at_once(tx, request).await?,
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

    #[boxed]
    async fn waiting<'a>(&mut self, tx: &'a mut PgConnection, request: Request<'a>) -> Result<Result<Quote>> {
        let usage = request.demand().lock(tx, self.performance).await?;
        let Found { seats, instead } = self.wait_for(tx, request, &usage).await?;
        let choices = request.choices.moved(&instead);
        self.take(tx, Request { choices: &choices, ..request }, &seats, &usage).await
    }

    async fn at_once(&mut self, tx: &mut PgConnection, request: Request<'_>) -> Result<Decision> {
        let seats = match request.wanted {
            _ if request.demand().needs_locks(self.performance) => None,
            Wanted::These(seats) => seats.iter().map(|id| self.seats.get(id).cloned()).collect(),
            Wanted::Best(party) => self.best_at_once(tx, request, party).await?,
        };
        let Some(seats) = seats else { return Ok(None) };
        self.take(tx, request, &seats, &Usage::default()).await.map(Some)
    }

    /// None wherever the answer is not plain: a request that goes alone can wait, and can say why it is refused.
    #[boxed]
    async fn best_at_once<'a>(
        &mut self,
        tx: &'a mut PgConnection,
        request: Request<'a>,
        party: &'a Party,
    ) -> Result<Option<Vec<LockedSeat>>> {
        let (performance, layout, quota) = (self.performance, self.layout.clone(), self.quota(request));
        let holds_some = quota.is_some_and(|quota| !quota.held.is_empty());
        if holds_some || screen(performance, request, quota, &Usage::default()).is_err() {
            return Ok(None);
        }
        let mut vacancy = match self.free.take() {
            Some(free) => Vacancy::new(&layout.plan, layout.seating(), free),
            None => Availability::of(&mut *tx, performance).await?.vacancy(&layout, None),
        };
        self.strike_off_sold(&mut vacancy);
        let choose = |vacancy: &Vacancy| {
            best::together(&layout, vacancy, party).ok().filter(|seats| !seats.iter().any(|&id| layout.is_place(id)))
        };
        let seats = best::lock_without_waiting(tx, performance, &layout, &mut vacancy, None.into(), choose).await?;
        self.free = Some(vacancy.free);
        self.seats.extend(seats.iter().flatten().map(|seat| (seat.id, seat.clone())));
        Ok(seats)
    }

    /// Seats that a new hold gives up are locked with the rest, to keep the order of ids.
    async fn wait_for(&self, tx: &mut PgConnection, request: Request<'_>, usage: &Usage) -> Result<Found> {
        let (performance, quota) = (self.performance, self.quota(request));
        let given_up = quota.filter(|_| request.policy.replaces_the_hold()).map_or(&[][..], |quota| &quota.marked);
        let is_good = usage.pass.as_ref().is_some_and(|pass| pass.require_good(performance).is_ok());
        let taker = Taker { customer: request.policy.customer(), block: usage.block().filter(|_| is_good) };
        if let Some(named) = Named::with_places(&self.layout, request.wanted.named()) {
            // The places that it will get may be those that the customer holds, so the limit is left to `decide`.
            require_open(performance, request, usage)?;
            return named.lock(tx, performance, taker, request.policy, given_up).await;
        }
        screen(performance, request, quota, usage)?;
        match request.wanted {
            Wanted::These(seats) => {
                let mut locked = stock::lock(tx, performance.id, &[given_up, seats].concat()).await?;
                locked.retain(|seat| seats.contains(&seat.id));
                Ok(locked.into())
            }
            Wanted::Best(party) => {
                let lacks_a_turn =
                    request.policy.shopper().is_some_and(|shopper| shopper.require_turn(performance).is_err());
                let among = quota.filter(|_| lacks_a_turn).map(|quota| &quota.held[..]);
                best::lock(tx, performance, taker, party, among, given_up).await.map(Found::from)
            }
        }
    }

    /// The outer error is a failure to read, and the inner one a refusal.
    async fn take(
        &mut self,
        tx: &mut PgConnection,
        request: Request<'_>,
        seats: &[LockedSeat],
        usage: &Usage,
    ) -> Result<Result<Quote>> {
        let minds_gaps = minds_gaps(self.performance, request, self.quota(request));
        if minds_gaps && self.availability.is_none() {
            let availability = Availability::of(&mut *tx, self.performance).await?;
            self.availability = Some(match usage.block() {
                Some(block) => availability.opening(tx, self.performance, block).await?,
                None => availability,
            });
        }
        let house = minds_gaps.then(|| self.house(&self.layout, request)).flatten();
        let decision = decide(self.performance, request, self.quota(request), seats, usage, house.as_ref());
        if decision.is_ok() {
            self.enter(request, seats);
        }
        Ok(decision)
    }

    fn house<'a>(&self, layout: &'a Layout, request: Request) -> Option<House<'a>> {
        let mut vacancy = self.availability.as_ref()?.vacancy(layout, request.policy.customer());
        self.strike_off_sold(&mut vacancy);
        Some(House { layout, vacancy })
    }

    /// What this transaction has sold is not written yet.
    fn strike_off_sold(&self, vacancy: &mut Vacancy) {
        let sold = self.seats.values().filter(|seat| seat.status == SeatStatus::Booked);
        sold.filter_map(|seat| self.layout.position(seat.id)).for_each(|position| vacancy.free[position] = false);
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
