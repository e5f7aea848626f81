//! Money that staff take and give back.

mod entry;
pub mod many;
mod undo;

use base::{
    Error, Result,
    actor::{Actor, Role},
    creation,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{BookingId, PaymentId},
    msg, text,
};
pub use entry::{Entry, read_amount};
use serde::Serialize;
use sqlx::PgPool;
pub use undo::{Undone, own_takings, undo, undo_would_refund_online};

pub use crate::orders::taking::Taking;
use crate::{
    box_office, ledger,
    ledger::{Cause, Holding, Tender, refund, refund::Refund},
    orders::{
        Booking, Event, paid, record,
        taking::{require_by_hand, require_positive, take_within},
    },
    rights,
};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Refunding<'a> {
    pub booking: BookingId,
    pub amount: i64,
    pub reason: &'a str,
    /// How staff hand it over. None: each part goes back the way that it came.
    pub by_hand: Option<Tender>,
    /// What had been paid when staff decided.
    pub paid_seen: Option<i64>,
}

impl Refunding<'_> {
    fn reason(&self) -> Result<String> {
        Ok(text::optional_line("reason", self.reason, 200)?.unwrap_or_default())
    }

    /// What goes back of each of the booking's holdings, with the way that it goes as its tender.
    pub fn parts(&self, booking: &Booking, mut holdings: Vec<Holding>) -> Result<Vec<Holding>> {
        require_positive(self.amount)?;
        self.reason()?;
        self.by_hand.map(require_by_hand).transpose()?;
        let paid = booking.paid().at_least_zero();
        if self.paid_seen.is_some_and(|seen| seen != booking.balance.paid) {
            return Err(Error::Stale(msg!("paid-has-changed", paid)));
        }
        if self.amount > paid.minor {
            return Err(Refusal::OverRefund.because(msg!("more-than-was-paid", paid)));
        }
        if self.by_hand.is_some() {
            // What came online can still go back that way later.
            holdings.sort_by_key(|holding| holding.tender.is_online());
        }
        let parts = Holding::draw(holdings, self.amount).into_iter();
        Ok(parts.map(|part| Holding { tender: self.by_hand.unwrap_or(part.tender), ..part }).collect())
    }
}

/// What the house holds of each of a booking's payments, in the order in which they are paid back.
pub async fn holdings(db: &PgPool, actor: Actor, id: BookingId) -> Result<Vec<Holding>> {
    rights::for_booking(db, actor, Role::Door, id).await?;
    ledger::holdings(&mut *db.acquire().await?, &[id]).await
}

/// Takes money after trying to stop the buyer from paying it online. `stop_paying` is not run for a payment that
/// would be refused, so a slip at the desk does not close the buyer's payment page.
pub async fn take_instead(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    taking: Taking,
    stop_paying: impl Future<Output = Result<()>>,
) -> Result<Created<Booking>> {
    let before = box_office::booking(db, actor, taking.booking).await?;
    if taking.check(&before).is_ok() {
        let held = holdings(db, actor, before.id).await?;
        match stop_paying.await {
            // No seat is freed, and what is paid twice goes back by itself.
            Ok(()) | Err(Error::Unavailable(_) | Error::Refused(Refusal::PaymentPending, _)) => {}
            Err(error) => return Err(error),
        }
        let has_just_come = |holding: &Holding| holding.tender.is_online() && !held.contains(holding);
        if holdings(db, actor, before.id).await?.iter().any(has_just_come) {
            return Err(Refusal::Overpaid.because(msg!("till-buyer-has-just-paid")));
        }
    }
    take(db, actor, key, taking).await
}

pub async fn take(db: &PgPool, actor: Actor, key: Option<&IdempotencyKey>, taking: Taking) -> Result<Created<Booking>> {
    rights::for_booking(db, actor, Role::Door, taking.booking).await?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("payment", taking)).await?;
    let mut booking = record::lock(&mut tx, taking.booking).await?;
    if !claim.replayed {
        booking = take_within(&mut tx, actor, &booking, PaymentId(claim.record), taking).await?;
    }
    tx.commit().await?;
    Ok(claim.with(booking))
}

/// What the house did not owe is also taken off the booking, so that it does not fall due again.
pub async fn refund(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    refunding: Refunding<'_>,
) -> Result<Created<Booking>> {
    rights::for_booking(db, actor, Role::Operator, refunding.booking).await?;
    give_back(db, actor, key, refunding, true).await
}

/// Records that money which the house owes has been handed over, as after a cancellation. It decides nothing, so a
/// seller may.
pub async fn pay_back(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    refunding: Refunding<'_>,
) -> Result<Created<Booking>> {
    rights::for_booking(db, actor, Role::Seller, refunding.booking).await?;
    give_back(db, actor, key, refunding, false).await
}

async fn give_back(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    refunding: Refunding<'_>,
    even_if_unowed: bool,
) -> Result<Created<Booking>> {
    let reason = refunding.reason()?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("refund", refunding)).await?;
    let booking = record::lock(&mut tx, refunding.booking).await?;
    if claim.replayed {
        return Ok(claim.with(booking));
    }
    let parts = refunding.parts(&booking, ledger::holdings(&mut tx, &[booking.id]).await?)?;
    let refunds: Vec<_> = parts.into_iter().map(|part| Refund::new(booking.posting(), part)).collect();
    let unowed = refunding.amount - booking.balance.surplus();
    if unowed > 0 && !even_if_unowed {
        let owed = booking.due().negated().at_least_zero();
        return Err(Refusal::OverRefund.because(msg!("till-more-than-is-owed", owed)));
    } else if unowed > 0 {
        ledger::append(&mut tx, Some(actor), &[booking.reduction(unowed)]).await?;
    }
    let cause = if unowed > 0 { Cause::Goodwill } else { Cause::Cancelled };
    refund::record(&mut tx, Some(actor), cause, &reason, &refunds).await?;
    Event::Refunded { booking: &booking, refunds: &refunds, reason: &reason }.emit(&mut tx, actor).await?;
    let booking = if unowed < 0 {
        refund::keep_owing(&mut tx, booking.id, -unowed).await?;
        record::load(&mut tx, booking.id).await?
    } else {
        paid::settle(&mut tx, Some(actor), booking.id, cause).await?.0
    };
    tx.commit().await?;
    Ok(claim.with(booking))
}
