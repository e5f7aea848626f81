//! Looking after anyone's booking.

use sqlx::PgPool;
use uuid::Uuid;

use super::Contact;
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    booking::{Booking, cancel::void, record},
    ids::{BookingId, PerformanceId, SeatId, TicketId},
    outbox::Job,
    waiting_list,
};

pub async fn booking(db: &PgPool, actor: Actor, id: BookingId) -> Result<Booking> {
    actor.require(Role::Door)?;
    record::load(&mut *db.acquire().await?, id).await
}

pub async fn booking_in_seat(db: &PgPool, actor: Actor, performance: PerformanceId, seat: SeatId) -> Result<BookingId> {
    actor.require(Role::Operator)?;
    sqlx::query_scalar!(
        "select booking_id from ticket where performance_id = $1 and seat_id = $2 and cancelled_at is null",
        performance.0,
        seat.0,
    )
    .fetch_optional(db)
    .await?
    .ok_or_else(BookingId::not_found)
}

/// Unlike a customer, staff can cancel past the deadline and after check-in.
pub async fn cancel(db: &PgPool, actor: Actor, id: BookingId, tickets: &[TicketId]) -> Result<Booking> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let live: Vec<_> = booking.live_tickets().filter(|ticket| tickets.contains(&ticket.id)).collect();
    let booking = void(&mut tx, actor, &booking, &live).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(booking)
}

/// `request` names the asking, so that asking twice mails once.
pub async fn resend(db: &PgPool, actor: Actor, id: BookingId, request: Uuid) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    // Locked, or the entry could quote an address that has been erased meanwhile.
    let booking = record::lock(&mut tx, id).await?;
    let email = booking.email.ok_or_else(|| Error::invalid("email", "This booking has no address to mail."))?;
    if (Job::BookingResent { booking: id, request }).enqueue(&mut tx).await? {
        audit::Entry::new("Sent the mail again", id.0, &booking.reference)
            .with("To", email)
            .record(&mut tx, actor)
            .await?;
    }
    Ok(tx.commit().await?)
}

/// An erased booking takes no new details, because nothing would erase it a second time.
pub async fn change_contact(db: &PgPool, actor: Actor, id: BookingId, contact: Contact<'_>) -> Result<()> {
    actor.require(Role::Operator)?;
    let new = contact.parse()?;
    let email = new.email.as_ref().map(|email| email.as_str());

    let mut tx = db.begin().await?;
    let old = record::lock(&mut tx, id).await?;
    let changed = sqlx::query!(
        "update booking set name = $2, phone = $3, email = $4, note = $5, search_text = $6
         where id = $1 and erased_at is null",
        id.0,
        new.name,
        new.phone,
        email,
        new.note,
        new.search_text(),
    )
    .execute(&mut *tx)
    .await?;
    if changed.rows_affected() == 0 {
        return Err(Error::invalid("name", "This booking’s details have been erased, so it cannot be given new ones."));
    }
    if old.email != new.email {
        // They went to the wrong address.
        sqlx::query!("delete from ticket_link where booking_id = $1", id.0).execute(&mut *tx).await?;
    }
    audit::Entry::new("Changed the details", id.0, &old.reference)
        .change("Name", old.name, &new.name)
        .change("Phone", old.phone.unwrap_or_default(), new.phone.as_deref().unwrap_or_default())
        .change("Email", old.email.as_ref().map_or("", |email| email.as_str()), email.unwrap_or_default())
        .change("Note", old.note.unwrap_or_default(), new.note.as_deref().unwrap_or_default())
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}
