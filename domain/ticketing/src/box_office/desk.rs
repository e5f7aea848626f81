//! Looking after anyone's booking.

use std::collections::HashSet;

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId, SeatId, TicketId},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::discretion::require_may_cancel;
use crate::{
    orders::{Booking, Cancelled, Event, cancel::void, record},
    rights, waiting_list,
};

pub async fn booking(db: &PgPool, actor: Actor, id: BookingId) -> Result<Booking> {
    rights::for_booking(db, actor, Role::Door, id).await?;
    record::load(&mut *db.acquire().await?, id).await
}

pub async fn booking_in_seat(
    db: &PgPool,
    actor: Actor,
    performance: PerformanceId,
    seat: SeatId,
) -> Result<Option<BookingId>> {
    rights::for_performance(db, actor, Role::Seller, performance).await?;
    let query = sqlx::query_scalar!(
        "select booking_id from ticket where performance_id = $1 and seat_id = $2 and cancelled_at is null",
        performance.0,
        seat.0,
    );
    Ok(query.fetch_optional(db).await?)
}

/// Unlike a customer, an operator can refund past the deadline and after check-in. `seen` is the edition of the tickets
/// that they were shown. `by_terms`: the house keeps what the customer agreed to, as if they had cancelled themselves.
pub async fn cancel(
    db: &PgPool,
    actor: Actor,
    id: BookingId,
    tickets: &[TicketId],
    seen: Option<&str>,
    by_terms: bool,
) -> Result<Cancelled> {
    rights::for_booking(db, actor, Role::Seller, id).await?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    require_still_in(&mut tx, actor, &booking, tickets).await?;
    let live = booking.live_of(tickets);
    if !live.is_empty() {
        booking.require_as_seen(&live, seen)?;
        require_may_cancel(&mut *tx, actor, &booking, &live, by_terms).await?;
    }
    let cancelled = void(&mut tx, actor, &booking, &live, by_terms).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(cancelled)
}

/// A ticket that goes to another date without its companions leaves their booking.
async fn require_still_in(tx: &mut PgConnection, actor: Actor, booking: &Booking, tickets: &[TicketId]) -> Result<()> {
    let here: HashSet<_> = booking.tickets.iter().map(|ticket| ticket.id).collect();
    let Some(gone) = tickets.iter().find(|id| !here.contains(id)) else { return Ok(()) };
    let home = sqlx::query_scalar!("select booking_id from ticket where id = $1", gone.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(TicketId::not_found)?;
    let Booking { reference, performance, .. } = record::load(tx, home).await?;
    if !actor.is_for(Role::Seller, performance.show_id) {
        return Err(TicketId::not_found());
    }
    Err(Error::Stale(msg!("desk-ticket-left", reference, performance)))
}

/// `request` names the asking, so that asking twice mails once.
pub async fn resend(db: &PgPool, actor: Actor, id: BookingId, request: Uuid) -> Result<()> {
    rights::for_booking(db, actor, Role::Seller, id).await?;
    let mut tx = db.begin().await?;
    // Locked, or the entry could quote an address that has been erased meanwhile.
    let booking = record::lock(&mut tx, id).await?;
    if booking.email.is_none() {
        return Err(Error::invalid("email", msg!("booking-has-no-address")));
    }
    Event::MailResent { booking: &booking, request }.emit(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}
