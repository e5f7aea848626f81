//! Changing a performance's time or terms. A booking keeps the prices and the deadline that it was sold with.

use std::collections::{BTreeMap, HashMap};

use base::{
    Error, Result,
    actor::{Actor, Role},
    hall_time::GivenTime,
    ids::{BookingId, PerformanceId},
    msg,
    outbox::Job,
};
use chrono::{DateTime, Utc};
use links::Mint;
use sqlx::{PgConnection, PgPool, types::Json};
use ticketing::{
    box_office::{audience, pause},
    halls::hall,
    programme::{Performance, Status, Terms, calendar, performance},
    scheduling, waiting_list,
};
use uuid::Uuid;

use super::{describe::describe, publish};

pub struct Amendment {
    pub starts_at: GivenTime,
    /// A category that it gives no price keeps the one that it has.
    pub terms: Terms<GivenTime>,
    /// None: as it is.
    pub status: Option<Status>,
}

/// `change` is given the performance as it stands once it is locked. `seen` has the editions that the
/// caller went by, if the change depends on it. If nothing changes, neither does the edition.
pub async fn amend(
    db: &PgPool,
    mint: &Mint,
    actor: Actor,
    id: PerformanceId,
    seen: Option<&[String]>,
    change: impl FnOnce(&Performance) -> Result<Amendment>,
) -> Result<Performance> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let hall = performance::load(&mut *tx, id).await?.hall.id;
    hall::lock(&mut tx, hall).await?;
    let old = performance::lock_exclusive(&mut tx, id).await?;
    Error::unless_among(seen, &old.edition())?;
    old.require_not_cancelled()?;
    if old.has_started() {
        return Err(Error::invalid("starts_at", msg!("has-started-already")));
    }
    let Amendment { starts_at, terms, status } = change(&old)?;
    let (starts_at, terms) =
        scheduling::checked(&mut tx, (old.show_id, hall), starts_at, &terms, &old.unpriced).await?;
    require_room_under_limit(&mut tx, id, terms.max_seats_per_customer).await?;
    scheduling::write_terms(&mut tx, id, starts_at, &terms).await?;

    let mut new = performance::load(&mut *tx, id).await?;
    let entry = describe(&old, &new);
    // The entry does not tell free admission from prices of nothing, or show the order of the ticket types.
    let has_same_money = new.is_free == old.is_free && new.terms.tariff == old.terms.tariff;
    if entry.changes.is_empty() && has_same_money && status.is_none_or(|status| status == old.status) {
        tx.rollback().await?;
        return Ok(old);
    }
    // One that overlaps another already can still be shortened, or have its prices changed.
    if new.starts_at < old.starts_at || new.ends_at() > old.ends_at() {
        calendar::require_free(&mut tx, &new).await?;
    }
    if new.starts_at != old.starts_at {
        tell_of_new_time(&mut tx, &old, &new).await?;
    }
    if new.status == Status::Paused && new.sale_closes_at() != old.sale_closes_at() {
        pause::follow_close(&mut tx, &new).await?;
    }
    entry.record_if_changed(&mut tx, actor).await?;
    if let Some(status) = status {
        new = publish::change_status(&mut tx, mint, actor, new, status).await?;
    }
    waiting_list::follow_sale(&mut tx, &new).await?;
    tx.commit().await?;
    Ok(new)
}

/// Each customer is mailed once. None of them agreed to the new time, so they can cancel right up to it for a
/// full refund. No order waits for its money beyond it.
async fn tell_of_new_time(tx: &mut PgConnection, old: &Performance, new: &Performance) -> Result<()> {
    sqlx::query!(
        "update booking set cancel_until = $2, cancel_fee = 0, pay_by = case when pay_by > $2 then $2 else pay_by end
         where performance_id = $1",
        new.id.0,
        new.starts_at.utc()
    )
    .execute(&mut *tx)
    .await?;
    let (last_heard, change, mut jobs) = (withdraw_unsent_news(tx, new).await?, Uuid::now_v7(), Vec::new());
    for address in audience::by_address(tx, new.id).await? {
        let mut by_time: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for booking in address {
            by_time.entry(last_heard.get(&booking).copied().unwrap_or(old.starts_at.utc())).or_default().push(booking);
        }
        by_time.remove(&new.starts_at.utc());
        jobs.extend(by_time.into_iter().map(|(was, bookings)| Job::TimeChanged { bookings, was, change }));
    }
    Job::enqueue_in_bulk(tx, jobs).await
}

/// Mail about an earlier change may still be waiting. Returns the time that each of its bookings last heard of.
async fn withdraw_unsent_news(tx: &mut PgConnection, new: &Performance) -> Result<HashMap<BookingId, DateTime<Utc>>> {
    let unsent = sqlx::query!(
        r#"delete from job
           where done_at is null and dead_at is null and starts_with(key, 'time-changed.')
             and (select bool_and(performance_id = $1) from booking
                  where id = any(array(select jsonb_array_elements_text(payload -> 'bookings')::uuid)))
           returning payload as "job: Json<Job>", attempts > 0 or last_error is not null as "was_tried!""#,
        new.id.0,
    );
    let mut last_heard = HashMap::new();
    for row in unsent.fetch_all(tx).await? {
        // A mail that was tried may have arrived, and then a time that is put back is news.
        if let Job::TimeChanged { bookings, was, .. } = row.job.0
            && !(row.was_tried && was == new.starts_at.utc())
        {
            last_heard.extend(bookings.into_iter().map(|booking| (booking, was)));
        }
    }
    Ok(last_heard)
}

/// The limit is a rule about what customers have, so it cannot be put below that.
async fn require_room_under_limit(tx: &mut PgConnection, id: PerformanceId, limit: Option<i32>) -> Result<()> {
    let most = sqlx::query_scalar!(
        r#"select count(*) as "seats!" from (
               select customer_id from booking join ticket on booking_id = booking.id
               where booking.performance_id = $1 and cancelled_at is null and customer_id is not null
               union all
               select held_by from stock where performance_id = $1 and held_until > now()) as had
           group by customer_id order by 1 desc limit 1"#,
        id.0,
    )
    .fetch_optional(tx)
    .await?;
    match most.zip(limit) {
        Some((most, limit)) if most > i64::from(limit) => {
            Err(Error::invalid("max_seats_per_customer", msg!("limit-too-low", count = most)))
        }
        _ => Ok(()),
    }
}
