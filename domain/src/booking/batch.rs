//! Many customers' orders in one transaction, by the same locks and rules as `book`.
//!
//! A batch only tries its locks, so it cannot deadlock and no order in it holds up another. An order
//! whose locks are not to be had at once, or that is anything but plain, is left to `book`. The one
//! wait is in `issue.sql`, for an account that is being closed.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use sqlx::{Connection, PgConnection};

use super::{
    Booking, IdempotencyKey, Order, SeatChoice, Shopper, Wanted,
    admission::{self, EarlierHold, Standing},
    hold,
    idempotency::Claimed,
    issue::{Buyer, Draft, issue_all},
};
use crate::{
    Result,
    ids::{AccountId, PerformanceId, SeatId},
    inventory::{
        Performance, SeatStatus, performance,
        stock::{self, LockedSeat},
    },
};

pub struct Queued {
    pub shopper: Shopper,
    pub order: Order,
    pub request_id: Option<Arc<str>>,
}

/// An order's booking or its refusal. None leaves it to `book`.
pub type Outcome = Option<Result<Booking>>;

/// The outcomes, in order. Earlier orders come first for a seat. Each performance has a transaction of its own.
/// `before_writing` is called when all that is left of one is to write it.
pub async fn book_all(
    connection: &mut PgConnection,
    queued: &[Queued],
    mut before_writing: impl FnMut(),
) -> Vec<Outcome> {
    let (mut by_performance, mut keys) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    for (index, queued) in queued.iter().enumerate() {
        let is_a_twin = !keys.insert((queued.shopper.actor.id, queued.order.key.as_str()));
        if let (Wanted::These(seats), false) = (&queued.order.seats, is_a_twin) {
            by_performance.entry(queued.order.performance).or_default().push(Entry { index, queued, seats });
        }
    }
    let mut outcomes: Vec<_> = queued.iter().map(|_| None).collect();
    for (performance, entries) in by_performance {
        match book_for(connection, performance, entries, &mut before_writing).await {
            Ok(settled) => settled.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome),
            Err(error) => tracing::warn!(
                cause = std::error::Error::source(&error).map(ToString::to_string),
                "a batch failed, so its orders go one by one"
            ),
        }
    }
    outcomes
}

struct Entry<'a> {
    index: usize,
    queued: &'a Queued,
    seats: &'a SeatChoice,
}

impl Entry<'_> {
    fn customer(&self) -> AccountId {
        self.queued.shopper.actor.id
    }
}

/// Places in the batch, with their outcomes.
type Settled = Vec<(usize, Outcome)>;

async fn book_for(
    connection: &mut PgConnection,
    id: PerformanceId,
    entries: Vec<Entry<'_>>,
    before_writing: impl FnOnce(),
) -> Result<Settled> {
    let mut tx = connection.begin().await?;
    let settled = settle(&mut tx, id, entries, before_writing).await;
    // Dropping it would leave its locks until the connection is next used.
    match &settled {
        Ok(settled) if settled.iter().any(|(_, outcome)| matches!(outcome, Some(Ok(_)))) => tx.commit().await?,
        _ => tx.rollback().await?,
    }
    settled
}

async fn settle(
    tx: &mut PgConnection,
    id: PerformanceId,
    entries: Vec<Entry<'_>>,
    before_writing: impl FnOnce(),
) -> Result<Settled> {
    let is_new = lock_if_new(tx, id, &entries).await?;
    let entries: Vec<_> =
        entries.into_iter().zip(is_new).filter_map(|(entry, is_new)| is_new.then_some(entry)).collect();
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let performance = performance::load(&mut *tx, id).await?;
    let mut standings = admission::standings(tx, id, &Vec::from_iter(entries.iter().map(Entry::customer))).await?;
    let wanted: Vec<_> = entries.iter().flat_map(|entry| entry.seats.iter().copied()).collect();
    let locked = stock::try_lock(tx, id, &wanted).await?;
    let mut locked: HashMap<_, _> = locked.into_iter().map(|seat| (seat.id, seat)).collect();

    let (mut outcomes, mut accepted, mut drafts) = (Vec::new(), Vec::new(), Vec::new());
    for entry in &entries {
        let Some(standing) = standings.get_mut(&entry.customer()) else { continue };
        match decide(&performance, entry, standing, &mut locked) {
            Ok(None) => {}
            Ok(Some(draft)) => {
                accepted.push(entry);
                drafts.push(draft);
            }
            Err(refusal) => outcomes.push((entry.index, Some(Err(refusal)))),
        }
    }
    if !outcomes.is_empty() && lock_if_new(tx, id, &entries).await?.contains(&false) {
        return Ok(Vec::new());
    }
    if drafts.is_empty() {
        return Ok(outcomes);
    }

    before_writing();
    let bookings = issue_all(tx, &performance, drafts).await?;
    // Later orders were decided as if each of these were made.
    if bookings.iter().any(Option::is_none) {
        return Ok(Vec::new());
    }
    let has_held = |customer: &AccountId| standings.get(customer).is_some_and(|standing| standing.has_ever_held);
    let settled: Vec<_> = accepted.iter().map(|entry| entry.customer()).filter(has_held).collect();
    hold::settle(tx, id, &settled).await?;
    outcomes.extend(accepted.iter().zip(bookings).map(|(entry, booking)| (entry.index, booking.map(Ok))));
    Ok(outcomes)
}

/// An accepted order is entered in `standing` and `locked`, so that those after it see it.
fn decide(
    performance: &Performance,
    Entry { queued: Queued { shopper, order, request_id }, seats, .. }: &Entry,
    standing: &mut Standing,
    locked: &mut HashMap<SeatId, LockedSeat>,
) -> Result<Option<Draft>> {
    standing.admit(performance, *shopper, &order.seats, EarlierHold::Stays)?;
    let Some(these) = seats.iter().map(|id| locked.get(id).cloned()).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    stock::require_open_to(&these, shopper.actor.id)?;
    if standing.must_mind_gaps(performance, seats) {
        return Ok(None);
    }

    let fingerprint = IdempotencyKey::fingerprint(&order.request())?;
    let claim = Claimed { caller: shopper.actor.id, key: order.key.clone(), fingerprint };
    let buyer = Buyer::Customer { channel: order.channel };
    let draft = Draft::new(claim, performance, buyer, &these, &order.agreed)?;

    standing.add_booked(seats);
    locked.iter_mut().filter(|(id, _)| seats.contains(id)).for_each(|(_, seat)| seat.status = SeatStatus::Booked);
    Ok(Some(draft.caused_by(request_id.as_ref())))
}

/// For each entry: its key, performance and customer could all be locked at once, and its key is unused.
///
/// The snapshot is a moment older than the locks. If a twin committed in that moment, booking the
/// entry breaks the key's constraint, and refusing it is preceded by a second look.
async fn lock_if_new(tx: &mut PgConnection, performance: PerformanceId, entries: &[Entry<'_>]) -> Result<Vec<bool>> {
    let callers: Vec<_> = entries.iter().map(Entry::customer).collect();
    let keys: Vec<_> = entries.iter().map(|entry| entry.queued.order.key.as_str()).collect();
    let is_new = sqlx::query_scalar!(
        r#"select (select booking_id from idempotency_key where account_id = caller and key = entry.key) is null
                  and pg_try_advisory_xact_lock(key_lock(caller, key))
                  and pg_try_advisory_xact_lock_shared(performance_lock($1))
                  and pg_try_advisory_xact_lock(customer_lock($1, caller)) as "is_new!"
           from unnest($2::uuid[], $3::text[]) with ordinality as entry (caller, key, place) order by place"#,
        performance.0,
        callers as _,
        keys as _,
    );
    Ok(is_new.fetch_all(tx).await?)
}
