//! Many customers' orders in one transaction, by the same locks and rules as `book`.
//!
//! A batch only tries its locks, so it cannot deadlock and no order in it holds up another. An order
//! whose locks are not to be had at once, or that is anything but plain, is left to `book`. The one
//! wait is in `issue.sql`, for an account that is being closed.

use std::{collections::HashMap, sync::Arc};

use sqlx::{PgConnection, PgPool};

use super::{
    Booking, IdempotencyKey, Order, SeatChoice, Shopper, Wanted,
    admission::{self, Standing},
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
pub async fn book_all(db: &PgPool, queued: &[Queued]) -> Vec<Outcome> {
    let mut by_performance: HashMap<_, Vec<_>> = HashMap::new();
    for (index, queued) in queued.iter().enumerate() {
        if let Wanted::These(seats) = &queued.order.seats {
            by_performance.entry(queued.order.performance).or_default().push(Entry { index, queued, seats });
        }
    }
    let mut outcomes: Vec<_> = queued.iter().map(|_| None).collect();
    for (performance, entries) in by_performance {
        match book_for(db, performance, entries).await {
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

async fn book_for(db: &PgPool, id: PerformanceId, entries: Vec<Entry<'_>>) -> Result<Vec<(usize, Outcome)>> {
    let mut tx = db.begin().await?;
    let is_new = lock_if_new(&mut tx, id, &entries).await?;
    let entries: Vec<_> =
        entries.into_iter().zip(is_new).filter_map(|(entry, is_new)| is_new.then_some(entry)).collect();
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let performance = performance::load(&mut *tx, id).await?;
    let mut standings = admission::standings(&mut tx, id, &Vec::from_iter(entries.iter().map(Entry::customer))).await?;
    let wanted: Vec<_> = entries.iter().flat_map(|entry| entry.seats.iter().copied()).collect();
    let locked = stock::try_lock(&mut tx, id, &wanted).await?;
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
    if !outcomes.is_empty() && lock_if_new(&mut tx, id, &entries).await?.contains(&false) {
        return Ok(Vec::new());
    }
    if drafts.is_empty() {
        return Ok(outcomes);
    }

    let bookings = issue_all(&mut tx, &performance, drafts).await?;
    // Later orders were decided as if each of these were made.
    if bookings.iter().any(Option::is_none) {
        return Ok(Vec::new());
    }
    let has_held = |customer: &AccountId| standings.get(customer).is_some_and(|standing| standing.has_ever_held);
    let settled: Vec<_> = accepted.iter().map(|entry| entry.customer()).filter(has_held).collect();
    hold::settle(&mut tx, id, &settled).await?;
    tx.commit().await?;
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
    standing.admit(performance)?;
    standing.require_turn_to_book(performance, *shopper, seats)?;
    standing.check_limit(performance, seats.iter().chain(&standing.held))?;
    let Some(these) = seats.iter().map(|id| locked.get(id).cloned()).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    stock::require(&these, |seat| seat.status.is_open_to(Some(shopper.actor.id)))?;
    if performance.terms.no_single_gaps && !standing.is_holding_exactly(seats) {
        return Ok(None);
    }

    standing.add_booked(seats);
    locked.iter_mut().filter(|(id, _)| seats.contains(id)).for_each(|(_, seat)| seat.status = SeatStatus::Booked);
    let fingerprint = IdempotencyKey::fingerprint(&order.request())?;
    let claim = Claimed { caller: shopper.actor.id, key: order.key.clone(), fingerprint };
    let buyer = Buyer::Customer { channel: order.channel };
    Ok(Some(Draft::new(claim, performance, buyer, &these).caused_by(request_id.as_ref())))
}

/// For each entry: its key, performance and customer could all be locked at once, its key is unused,
/// and no twin stands before it.
///
/// The snapshot is a moment older than the locks. If a twin committed in that moment, booking the
/// entry breaks the key's constraint, and refusing it is preceded by a second look.
async fn lock_if_new(tx: &mut PgConnection, performance: PerformanceId, entries: &[Entry<'_>]) -> Result<Vec<bool>> {
    let callers: Vec<_> = entries.iter().map(Entry::customer).collect();
    let keys: Vec<_> = entries.iter().map(|entry| entry.queued.order.key.as_str()).collect();
    let is_new = sqlx::query_scalar!(
        r#"select (select booking_id from idempotency_key where account_id = caller and key = entry.key) is null
                  and place = min(place) over (partition by caller, key)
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
