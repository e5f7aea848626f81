//! Cancelling a performance, with every booking for it.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    ids::PerformanceId,
    outbox::Job,
    text,
};
use sqlx::PgPool;

use super::audience;
use crate::{
    programme::{Performance, Status, performance},
    waiting_list,
};

/// Mails each customer once, however many bookings they have. Repeating it changes nothing.
pub async fn cancel_performance(db: &PgPool, actor: Actor, id: PerformanceId, reason: &str) -> Result<Performance> {
    actor.require(Role::Operator)?;
    let reason = text::paragraphs("reason", reason, 1000)?;
    let mut tx = db.begin().await?;
    // Everyone who changes a booking or stock shares this lock, so no row needs one of its own.
    let performance = performance::lock_exclusive(&mut tx, id).await?;
    if performance.status == Status::Cancelled {
        return Ok(performance);
    }
    if performance.is_over() {
        return Err(Error::invalid("performance", format!("{performance} is over, so it cannot be cancelled.")));
    }

    let addresses = audience::by_address(&mut tx, id).await?;
    Job::enqueue_in_bulk(&mut tx, addresses.into_iter().map(|bookings| Job::PerformanceCancelled { bookings })).await?;
    let bookings = sqlx::query!(
        "insert into audit_entry (actor_id, action, subject_id, subject, changes)
         select $2, 'Cancelled with the performance', booking.id, reference,
                jsonb_build_array(jsonb_build_object('field', 'Seats', 'from', seats, 'to', ''))
         from booking, lateral (
             select string_agg(format('%s, row %s, seat %s', zone, row_label, number), '; ' order by ordinal)
                    filter (where cancelled_at is null) as seats
             from ticket, lateral (select * from seat where id = seat_id offset 0) as seat
             where booking_id = booking.id) as live
         where performance_id = $1 and seats is not null order by booking.id",
        id.0,
        actor.id.0,
    )
    .execute(&mut *tx)
    .await?;
    audit::Entry::new("Cancelled a performance", id.0, &performance)
        .change("Status", performance.status.name(), Status::Cancelled.name())
        .change("Bookings", bookings.rows_affected(), 0)
        .with("Reason", &reason)
        .record(&mut tx, actor)
        .await?;

    sqlx::query!(
        "with voided as (update ticket set cancelled_at = now() where performance_id = $1 and cancelled_at is null),
              freed as (update stock set state = 'free', held_by = null, held_until = null
                        where performance_id = $1 and (state = 'booked' or held_by is not null))
         update performance set status = 'cancelled', cancellation_reason = $2, version = version + 1 where id = $1",
        id.0,
        reason,
    )
    .execute(&mut *tx)
    .await?;
    let performance = performance::load(&mut *tx, id).await?;
    waiting_list::follow_sale(&mut tx, &performance).await?;
    tx.commit().await?;
    Ok(performance)
}
