//! Cancelling tickets. A cancelled ticket stays as history and occupies nothing.

use base::{
    Result,
    actor::Actor,
    error::Refusal,
    ids::{BookingId, TicketId},
    msg,
};
use sqlx::PgConnection;

use super::{Booking, Cancelling, Event, Status, Ticket, mine, paid, record};
use crate::{ledger, ledger::Cause, stock};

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
    pub money: Cancelling,
}

/// A customer cancels their own tickets. While a postponement keeps their refund open, their terms do not bind them.
pub(crate) async fn by_customer(
    tx: &mut PgConnection,
    customer: Actor,
    id: BookingId,
    which: Which,
) -> Result<Cancelled> {
    mine::require_own(tx, customer, id).await?;
    let booking = record::lock(tx, id).await?;

    let by_terms =
        sqlx::query_scalar!(r#"select not exists (select from refundable_booking where id = $1) as "by_terms!""#, id.0);
    let by_terms = by_terms.fetch_one(&mut *tx).await?;
    let tickets = booking.live_among(which)?;
    tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket, by_terms))?;

    void(tx, customer, &booking, &tickets, by_terms).await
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

    pub fn check_customer_may_cancel(&self, ticket: &Ticket, by_terms: bool) -> Result<()> {
        let deadline = self.cancel_until;
        if ticket.checked_in_at.is_some() {
            Err(Refusal::AlreadyCheckedIn.because(msg!("ticket-has-been-used", place = ticket.place)))
        } else if by_terms && self.is_past_cancelling() && self.status != Status::AwaitingPayment {
            Err(Refusal::DeadlinePassed.because(msg!("cancelling-deadline-passed", deadline)))
        } else {
            Ok(())
        }
    }
}

/// Ends live tickets of a locked booking, gives their seats and their money back, and tells the customer.
/// `by_terms`: the house keeps what the customer agreed to. Someone who has only a mailed link is no `actor`.
pub(crate) async fn void(
    tx: &mut PgConnection,
    actor: impl Into<Option<Actor>>,
    booking: &Booking,
    tickets: &[&Ticket],
    by_terms: bool,
) -> Result<Cancelled> {
    let (actor, money) = (actor.into(), booking.cancelling(tickets, by_terms));
    if tickets.is_empty() {
        return Ok(Cancelled { booking: booking.clone(), tickets: Vec::new(), money });
    }
    let rows = booking.rows_to_end(tickets, Cause::Cancelled, by_terms);
    release(tx, booking, tickets, Status::Cancelled).await?;
    ledger::append(tx, actor, &rows).await?;

    let by_staff = actor.is_some_and(|actor| booking.customer != Some(actor.id));
    Event::TicketsCancelled { booking, tickets, by_staff }.emit(tx, actor).await?;
    let (booking, _) = paid::settle(tx, actor, booking.id, Cause::Cancelled).await?;
    Ok(Cancelled { booking, tickets: tickets.iter().copied().cloned().collect(), money })
}

/// Ends a locked booking that was not paid in time.
pub(crate) async fn expire(tx: &mut PgConnection, booking: &Booking) -> Result<()> {
    let tickets: Vec<_> = booking.live_tickets().collect();
    release(tx, booking, &tickets, Status::Expired).await?;
    ledger::append(tx, None, &booking.rows_to_end(&tickets, Cause::Expired, false)).await?;
    Event::Expired { booking }.emit(tx, None).await?;
    paid::settle(tx, None, booking.id, Cause::Expired).await.map(drop)
}

/// The booking becomes `ended` with its last ticket. Seats that await payment stay taken until the provider has said
/// that they can no longer be paid for.
async fn release(tx: &mut PgConnection, booking: &Booking, tickets: &[&Ticket], ended: Status) -> Result<()> {
    let can_be_paid = sqlx::query_scalar!(
        r#"select exists (select from checkout
                          where booking_id = $1 and status in ('starting', 'open', 'voucher')) as "exists!""#,
        booking.id.0,
    );
    if booking.status == Status::AwaitingPayment && can_be_paid.fetch_one(&mut *tx).await? {
        return Err(Refusal::PaymentPending.because(msg!("payment-is-under-way")));
    }
    let (ids, seats): (Vec<_>, Vec<_>) = tickets.iter().map(|ticket| (ticket.id, ticket.seat_id)).unzip();
    stock::lock(tx, booking.performance.id, &seats).await?;
    stock::give_back(tx, booking.performance.id, &seats).await?;
    sqlx::query!(
        "with voided as (update ticket set cancelled_at = now() where id = any($1))
         update booking set status = $4, pay_by = null,
                            is_withdrawn = status = 'awaiting_payment' and $4 = 'cancelled'::booking_status
         where id = $2 and $3",
        &ids as _,
        booking.id.0,
        tickets.len() == booking.live_tickets().count(),
        ended,
    )
    .execute(tx)
    .await?;
    Ok(())
}
