//! Changing a performance's time or terms. Sold tickets keep their prices.

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::call_off::by_address;
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    hall_time::{GivenTime, HallTime},
    ids::PerformanceId,
    inventory::{Performance, Room, Terms, performance, schedule},
    outbox::Job,
    text,
};

/// A new time is mailed to each customer once.
pub async fn amend(
    db: &PgPool,
    actor: Actor,
    id: PerformanceId,
    starts_at: GivenTime,
    terms: &Terms<GivenTime>,
) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let hall = performance::load(&mut *tx, id).await?.hall.id;
    schedule::lock_calendar(&mut tx, hall).await?;
    let (starts_at, terms) = schedule::checked(&mut tx, hall, starts_at, terms).await?;
    let old = performance::lock_exclusive(&mut tx, id).await?;
    old.require_not_cancelled()?;
    if old.has_started() {
        return Err(Error::invalid("starts_at", "This performance has started, so it can no longer be changed."));
    }
    require_room_under_limit(&mut tx, id, terms.max_seats_per_customer).await?;
    schedule::write_terms(&mut tx, id, starts_at, &terms).await?;

    let new = performance::load(&mut *tx, id).await?;
    if starts_at != old.starts_at {
        schedule::require_no_clash(&mut tx, &new).await?;
        let change = Uuid::now_v7();
        for bookings in by_address(&mut tx, id).await? {
            Job::TimeChanged { bookings, was: old.starts_at.utc(), change }.enqueue(&mut tx).await?;
        }
    }
    describe(&old, &new).record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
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
        Some((most, limit)) if most > i64::from(limit) => Err(Error::invalid(
            "max_seats_per_customer",
            format!("A customer already has {}, so the limit cannot be lower.", text::count(most, "seat")),
        )),
        _ => Ok(()),
    }
}

fn describe(old: &Performance, new: &Performance) -> audit::Entry {
    let time = |time: Option<HallTime>| time.map(|time| time.to_string()).unwrap_or_default();
    let limit = |limit: Option<i32>| limit.map_or("none".to_owned(), |limit| limit.to_string());
    let room = |room: Option<Room>| {
        room.map_or("none".to_owned(), |room| format!("{} at once, for {} minutes", room.shoppers, room.minutes))
    };
    let (before, after) = (&old.terms, &new.terms);
    let entry = audit::Entry::new("Changed a performance", new.id.0, new)
        .change("Start", old.starts_at, new.starts_at)
        .change("Sale opens", time(before.sale_opens_at), time(after.sale_opens_at))
        .change("Sale closes", time(before.sale_closes_at), time(after.sale_closes_at))
        .change("Cancelling until", time(before.cancel_until), time(after.cancel_until))
        .change("Limit", limit(before.max_seats_per_customer), limit(after.max_seats_per_customer))
        .change("Needs a confirmed address", before.needs_confirmed_email, after.needs_confirmed_email)
        .change("Refuses single gaps", before.no_single_gaps, after.no_single_gaps)
        .change("Waiting room", room(before.waiting_room), room(after.waiting_room));
    let categories = if after.prices.is_empty() { &before.prices } else { &after.prices }.keys();
    categories.fold(entry, |entry, name| entry.change(&format!("Price of {name}"), old.price(name), new.price(name)))
}
