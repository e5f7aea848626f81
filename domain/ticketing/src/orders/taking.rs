//! Recording money that has come for a booking.

use base::{
    Error, Result,
    actor::Actor,
    error::Refusal,
    ids::{BookingId, PaymentId},
    msg,
};
use serde::Serialize;
use sqlx::PgConnection;

use super::{Booking, Event, paid};
use crate::{
    ledger,
    ledger::{Cause, Tender},
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Taking {
    pub booking: BookingId,
    pub tender: Tender,
    /// What the house keeps, after giving change.
    pub amount: i64,
    /// What was due when staff asked for it.
    pub due_seen: Option<i64>,
}

impl Taking {
    pub(crate) fn check(self, booking: &Booking) -> Result<()> {
        require_by_hand(self.tender)?;
        require_positive(self.amount)?;
        let due = booking.due();
        if self.due_seen.is_some_and(|seen| seen != due.minor) {
            Err(Error::Stale(msg!("due-has-changed", due = due.at_least_zero())))
        } else if self.amount > due.minor {
            Err(Refusal::Overpaid.because(msg!("more-than-is-due", due = due.at_least_zero())))
        } else {
            Ok(())
        }
    }
}

/// The booking is locked.
pub(crate) async fn take_within(
    tx: &mut PgConnection,
    actor: Actor,
    booking: &Booking,
    id: PaymentId,
    taking: Taking,
) -> Result<Booking> {
    taking.check(booking)?;
    record_payment(tx, Some(actor), booking, id, (taking.tender, taking.amount), None).await?;
    Ok(paid::settle(tx, Some(actor), booking.id, Cause::Order).await?.0)
}

/// The booking is locked, and is settled next. `intent` is the provider's name for the payment.
pub(crate) async fn record_payment(
    tx: &mut PgConnection,
    by: Option<Actor>,
    booking: &Booking,
    id: PaymentId,
    (tender, amount): (Tender, i64),
    intent: Option<&str>,
) -> Result<()> {
    sqlx::query!(
        "insert into payment (id, booking_id, tender, amount, payment_intent) values ($1, $2, $3, $4, $5)",
        id.0,
        booking.id.0,
        tender,
        amount,
        intent,
    )
    .execute(&mut *tx)
    .await?;
    ledger::append(tx, by, &[booking.posting().payment(Cause::Order, amount, tender, id)]).await?;
    Event::Paid { booking, tender, amount }.emit(tx, by).await
}

pub(crate) fn require_positive(amount: i64) -> Result<()> {
    if amount > 0 { Ok(()) } else { Err(Error::invalid("amount", msg!("amount-not-positive"))) }
}

pub(crate) fn require_by_hand(tender: Tender) -> Result<()> {
    Tender::parse_by_hand(tender.name()).map(drop)
}
