//! Reminding customers of their performance on the day before it.

use std::ops::Range;

use base::{Result, hall_time::HallTime, ids::PerformanceId, outbox::Job};
use chrono::{DateTime, NaiveTime, Timelike, Utc};
use sqlx::PgPool;

/// On the hall's clock. The later hours make up for a worker that was down, and for a date that has just moved.
const HOURS: Range<u32> = 10..21;

/// Queues the reminders of each date whose time has come. Any number of workers may do so at once.
pub async fn queue_due(db: &PgPool) -> Result<()> {
    let coming = sqlx::query!(
        r#"select performance.id, starts_at, time_zone, now() as "now!" from performance join hall on hall.id = hall_id
           where starts_at between now() and now() + interval '2 days' and status in ('published', 'paused')
             and (select sends_reminders from site)
             and not exists (select from reminded
                             where (performance_id, reminded.starts_at) = (performance.id, performance.starts_at))"#
    );
    for date in coming.fetch_all(db).await? {
        let now = date.time_zone.at(date.now);
        if is_time(now, date.time_zone.at(date.starts_at)) {
            queue(db, date.id, date.starts_at, now.utc() - (now.local().time() - NaiveTime::MIN)).await?;
        }
    }
    Ok(())
}

fn is_time(now: HallTime, start: HallTime) -> bool {
    now.local().date().succ_opt() == Some(start.local().date()) && HOURS.contains(&now.local().hour())
}

/// Whoever books from `today` on has just had their tickets. The letter looks at each booking again when it is written.
async fn queue(db: &PgPool, date: PerformanceId, starts_at: DateTime<Utc>, today: DateTime<Utc>) -> Result<()> {
    let mut tx = db.begin().await?;
    let bookings = sqlx::query_scalar!(
        "with first as (insert into reminded values ($1, $2) on conflict do nothing returning 1)
         select booking.id from booking
         where exists (table first) and performance_id = $1 and status = 'confirmed' and created_at < $3
           and email is not null and (not is_unproved or (select paid > 0 from balance(booking.id)))
           and not exists (select from imported_booking
                           where booking_id = coalesce(split_from, booking.id) and not is_mailed)",
        date.0,
        starts_at,
        today,
    );
    let bookings = bookings.fetch_all(&mut *tx).await?;
    let letters = Vec::from_iter(bookings.into_iter().map(|booking| Job::Reminder { booking, starts_at }));
    Job::enqueue_in_bulk(&mut tx, letters).await?;
    Ok(tx.commit().await?)
}
