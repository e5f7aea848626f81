//! Looking after anyone's booking.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId, SeatId, TicketId},
    msg,
};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    orders::{Booking, Event, cancel::void, record},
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
    if booking.email.is_none() {
        return Err(Error::invalid("email", msg!("booking-has-no-address")));
    }
    Event::MailResent { booking: &booking, request }.emit(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}
