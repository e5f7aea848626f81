//! Changing a performance's time or terms. A booking keeps the prices and the deadline that it was sold with.

use std::collections::{BTreeMap, HashMap};

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Change, Field},
    boxed,
    hall_time::{GivenTime, HallTime},
    ids::{BookingId, PerformanceId},
    msg,
    outbox::Job,
};
use chrono::{DateTime, Utc};
use links::Links;
use sqlx::{PgConnection, PgPool, types::Json};
use ticketing::{
    announcements::{self, Kind},
    box_office::{audience, pause},
    halls::hall,
    presales::of_date::{self, DateCode},
    programme::{Performance, Status, Terms, performance},
    rights, scheduling, waiting_list,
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

/// An amendment, and the shared presale codes that the date is to have.
pub struct Revision {
    pub amendment: Amendment,
    /// None: those that it has.
    pub presales: Option<Vec<DateCode>>,
}

impl From<Amendment> for Revision {
    fn from(amendment: Amendment) -> Self {
        Self { amendment, presales: None }
    }
}

#[derive(Debug)]
pub struct Amended {
    pub old: Performance,
    pub new: Performance,
    /// As the log has them. It has none for a default that was only spelt out, such as prices of nothing.
    pub changes: Vec<Change>,
}

impl Amended {
    pub fn has_moved(&self) -> bool {
        self.new.starts_at != self.old.starts_at
    }
}

/// `change` is given the performance as it stands once it is locked. `seen` has the editions that the
/// caller went by, if the change depends on it. If nothing changes, neither does the edition.
pub async fn amend<R: Into<Revision>>(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    id: PerformanceId,
    seen: Option<&[String]>,
    change: impl FnOnce(&Performance) -> Result<R>,
) -> Result<Performance> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let mut tx = db.begin().await?;
    let hall = performance::load(&mut *tx, id).await?.hall.id;
    hall::lock(&mut tx, hall).await?;
    let old = performance::lock_exclusive(&mut tx, id).await?;
    Error::unless_among(seen, &old.edition())?;
    old.require_changeable()?;
    let revision = change(&old)?.into();
    let amended = apply(&mut tx, actor, &old, revision).await?;
    announce_new_times(&mut tx, actor, amended.as_slice()).await?;
    tx.commit().await?;
    crate::channels::make_links_if_possible(db, links).await;
    Ok(amended.map_or(old, |amended| amended.new))
}

/// To a date that can be changed, and is locked with its hall. None, and nothing is written, if it is so already.
#[boxed]
pub(super) async fn apply(
    tx: &mut PgConnection,
    actor: Actor,
    old: &Performance,
    Revision { amendment: Amendment { starts_at, terms, status }, presales }: Revision,
) -> Result<Option<Amended>> {
    let (starts_at, mut terms) =
        scheduling::checked(tx, (old.show_id, old.hall.id), starts_at, &terms, &old.unpriced).await?;
    terms.prices = old.terms.prices.clone().into_iter().chain(terms.prices).collect();
    let has_new_terms = starts_at != old.starts_at || terms != old.terms;
    let status = status.filter(|&status| status != old.status);
    let has_new_presales = match presales {
        Some(codes) => of_date::replace(tx, actor, old, &codes).await?,
        None => false,
    };
    if !has_new_terms && !has_new_presales && status.is_none() {
        return Ok(None);
    }

    let mut new = match has_new_terms {
        true => rewrite(tx, actor, old, starts_at, &terms).await?,
        false => performance::load(&mut *tx, old.id).await?,
    };
    if let Some(status) = status {
        new = publish::change_status(tx, actor, new, status).await?;
    }
    waiting_list::follow_sale(tx, &new).await?;
    let changes = describe(old, &new).change(Field::Status, old.status.label(), new.status.label()).changes;
    Ok(Some(Amended { old: old.clone(), new, changes }))
}

async fn rewrite(
    tx: &mut PgConnection,
    actor: Actor,
    old: &Performance,
    starts_at: HallTime,
    terms: &Terms<HallTime>,
) -> Result<Performance> {
    if terms.max_seats_per_customer != old.terms.max_seats_per_customer {
        require_room_under_limit(tx, old.id, terms.max_seats_per_customer).await?;
    }
    scheduling::write_terms(tx, old.id, starts_at, terms).await?;
    let new = performance::load(&mut *tx, old.id).await?;
    // One that overlaps another already can still be shortened, or have its prices changed.
    if new.starts_at < old.starts_at || new.ends_at() > old.ends_at() {
        scheduling::require_free(tx, actor, &new).await?;
    }
    if new.starts_at != old.starts_at {
        tell_of_new_time(tx, old, &new).await?;
    }
    if new.status == Status::Paused && new.sale_closes_at() != old.sale_closes_at() {
        pause::follow_close(tx, &new).await?;
    }
    describe(old, &new).record_if_changed(tx, actor).await?;
    Ok(new)
}

/// One list of those whom no mail can reach, however many dates have moved.
pub(super) async fn announce_new_times(tx: &mut PgConnection, actor: Actor, dates: &[Amended]) -> Result<()> {
    let moved: Vec<_> = dates.iter().filter(|date| date.has_moved()).map(|date| date.new.id).collect();
    if !moved.is_empty() {
        announcements::open(tx, actor, Kind::TimeChanged, &moved, "").await?;
    }
    Ok(())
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
               select coalesce(guest_id, customer_id) as customer_id from booking join ticket on booking_id = booking.id
               where booking.performance_id = $1 and cancelled_at is null and customer_id is not null
                 and not is_transferred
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
