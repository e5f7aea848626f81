//! Cancelling tickets. A cancelled ticket stays as history and occupies nothing.

use base::{
    Result,
    actor::Actor,
    error::Refusal,
    ids::{BookingId, TicketId},
    msg,
};
use sqlx::PgConnection;

use super::{Booking, Event, Ticket, mine, record};
use crate::stock;

#[derive(Clone, Copy, Debug)]
pub enum Which {
    All,
    One(TicketId),
}

#[derive(Clone, Debug)]
pub struct Cancelled {
    /// As it now stands.
    pub booking: Booking,
    /// Those that this cancelling ended, as they were before it. None of them if it changed nothing.
    pub tickets: Vec<Ticket>,
}

/// A customer cancels their own tickets.
pub(crate) async fn by_customer(
    tx: &mut PgConnection,
    customer: Actor,
    id: BookingId,
    which: Which,
) -> Result<Cancelled> {
    mine::require_own(tx, customer, id).await?;
    let booking = record::lock(tx, id).await?;

    let tickets = booking.live_among(which)?;
    tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket))?;

    void(tx, customer, &booking, &tickets).await
}

impl Booking {
    /// The tickets that cancelling `which` would end.
    pub fn live_among(&self, which: Which) -> Result<Vec<&Ticket>> {
        match which {
            Which::All => Ok(self.live_tickets().collect()),
            Which::One(id) => {
                Ok([self.ticket(id)?].into_iter().filter(|ticket| ticket.cancelled_at.is_none()).collect())
            }
        }
    }

    pub fn check_customer_may_cancel(&self, ticket: &Ticket) -> Result<()> {
        let deadline = self.cancel_until;
        if ticket.checked_in_at.is_some() {
            Err(Refusal::AlreadyCheckedIn.because(msg!("ticket-has-been-used", place = ticket.place)))
        } else if self.is_past_cancelling() {
            Err(Refusal::DeadlinePassed.because(msg!("cancelling-deadline-passed", deadline)))
        } else {
            Ok(())
        }
    }
}

/// Ends live tickets of a locked booking, gives their seats back and tells the customer.
pub(crate) async fn void(
    tx: &mut PgConnection,
    actor: Actor,
    booking: &Booking,
    tickets: &[&Ticket],
) -> Result<Cancelled> {
    if tickets.is_empty() {
        return Ok(Cancelled { booking: booking.clone(), tickets: Vec::new() });
    }
    let (ids, seats): (Vec<_>, Vec<_>) = tickets.iter().map(|ticket| (ticket.id, ticket.seat_id)).unzip();
    stock::lock(tx, booking.performance.id, &seats).await?;
    stock::give_back(tx, booking.performance.id, &seats).await?;
    sqlx::query!(
        "with voided as (update ticket set cancelled_at = now() where id = any($1))
         update booking set status = 'cancelled' where id = $2 and $3",
        &ids as _,
        booking.id.0,
        tickets.len() == booking.live_tickets().count(),
    )
    .execute(&mut *tx)
    .await?;

    let by_staff = booking.customer != Some(actor.id);
    Event::TicketsCancelled { booking, tickets, by_staff }.emit(tx, actor).await?;
    Ok(Cancelled { booking: record::load(tx, booking.id).await?, tickets: tickets.iter().copied().cloned().collect() })
}
