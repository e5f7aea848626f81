//! Cancelling a performance, with every booking for it.

use std::collections::HashSet;

use sqlx::{PgConnection, PgPool};

use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    booking::{Booking, record},
    ids::{BookingId, PerformanceId},
    inventory::{Performance, Status, performance},
    outbox::Job,
    text,
};

/// Who has tickets for a performance.
#[derive(Debug)]
pub struct Affected {
    pub bookings: Vec<Booking>,
    /// How many different addresses they have.
    pub addresses: usize,
}

pub async fn affected_by(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Affected> {
    actor.require(Role::Operator)?;
    let bookings = record::live_for(&mut *db.acquire().await?, id).await?;
    let addresses = bookings.iter().filter_map(|booking| booking.email.as_ref()).collect::<HashSet<_>>().len();
    Ok(Affected { bookings, addresses })
}

/// Mails each customer once, however many bookings they have. Repeating it changes nothing.
pub async fn call_off(db: &PgPool, actor: Actor, id: PerformanceId, reason: &str) -> Result<Performance> {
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

    for bookings in by_address(&mut tx, id).await? {
        Job::PerformanceCancelled { bookings }.enqueue(&mut tx).await?;
    }
    let bookings = record::live_for(&mut tx, id).await?;
    let entries = bookings.iter().map(|booking| {
        audit::Entry::new("Cancelled with the performance", booking.id.0, &booking.reference).change(
            "Seats",
            record::places(booking.live_tickets()),
            "",
        )
    });
    let summary = audit::Entry::new("Cancelled a performance", id.0, &performance)
        .change("Status", performance.status.name(), Status::Cancelled.name())
        .change("Bookings", bookings.len(), 0)
        .with("Reason", &reason);
    audit::record_all(&mut tx, actor, entries.chain([summary]).collect()).await?;

    sqlx::query!(
        "with voided as (update ticket set cancelled_at = now() where performance_id = $1 and cancelled_at is null),
              freed as (update stock set state = 'free', held_by = null, held_until = null
                        where performance_id = $1 and (state = 'booked' or held_by is not null))
         update performance set status = 'cancelled', cancellation_reason = $2 where id = $1",
        id.0,
        reason,
    )
    .execute(&mut *tx)
    .await?;
    let performance = performance::load(&mut *tx, id).await?;
    tx.commit().await?;
    Ok(performance)
}

/// The live bookings of each address.
pub(super) async fn by_address(tx: &mut PgConnection, id: PerformanceId) -> Result<Vec<Vec<BookingId>>> {
    Ok(sqlx::query_scalar!(
        r#"select array_agg(id order by id) as "bookings!: Vec<BookingId>" from booking
           where performance_id = $1 and email is not null
             and exists (select from ticket where booking_id = booking.id and cancelled_at is null)
           group by email"#,
        id.0,
    )
    .fetch_all(tx)
    .await?)
}
