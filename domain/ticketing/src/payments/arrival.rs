//! Money that the provider has taken. It buys the tickets, or it goes back.

use base::{Result, ids::PaymentId, msg};
use sqlx::PgPool;
use uuid::Uuid;

use super::{checkout, checkout::Checkout};
use crate::{
    ledger::{
        Cause, Tender,
        concern::{Concern, ConcernKind},
    },
    orders::{Event, Status, cancel, paid, record, restore, taking},
    pricing::Method,
};

/// Records the money of a checkout, once however often it is told. True if an expired order got its seats back.
pub async fn receive(db: &PgPool, checkout: &Checkout, session: &str, intent: &str) -> Result<bool> {
    if checkout.status == checkout::Status::Paid {
        return Ok(false);
    }
    let mut tx = db.begin().await?;
    let (mut booking, mut limits) = (record::lock(&mut tx, checkout.booking).await?, None);
    if booking.status == Status::Expired {
        tx.rollback().await?;
        tx = db.begin().await?;
        let (locked, within) = restore::lock(&mut tx, checkout.booking).await?;
        (booking, limits) = (locked, Some(within));
    }
    let marked = sqlx::query!(
        "update checkout set status = 'paid', session_id = $2, payment_intent = $3, url = null, check_at = null
         where id = $1 and status <> 'paid'",
        checkout.id.0,
        session,
        intent,
    );
    if marked.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(false);
    }
    let date = &booking.performance;
    if booking.status == Status::AwaitingPayment && date.has_started() && date.ends_at().utc() <= date.as_of {
        cancel::expire(&mut tx, &booking).await?;
        booking = record::load(&mut tx, booking.id).await?;
    }

    let (payment, amount) = (PaymentId(Uuid::now_v7()), checkout.amount.minor);
    let tender = if checkout.method == Method::Konbini { Tender::Konbini } else { Tender::Card };
    taking::record_payment(&mut tx, None, &booking, payment, (tender, amount), Some(intent)).await?;
    let is_restored = match limits {
        Some(limits) if booking.status == Status::Expired => {
            restore::sell_again(&mut tx, &booking, &limits, amount).await?
        }
        _ => false,
    };

    let cause = if booking.status == Status::Expired { Cause::Expired } else { Cause::Cancelled };
    let (booking, refunds) = paid::settle(&mut tx, None, booking.id, cause).await?;
    if refunds.iter().map(|refund| refund.part.amount).sum::<i64>() >= amount {
        Event::LateMoney { booking: &booking, payment, refunds: &refunds }.emit(&mut tx, None).await?;
        let detail = if booking.has_ended() { msg!("late-money-had-no-seats") } else { msg!("late-money-was-not-due") };
        let concern = Concern {
            kind: ConcernKind::LateMoney,
            subject: session,
            booking: Some(booking.id),
            amount: checkout.amount,
            detail: Some(detail),
        };
        concern.raise(&mut tx).await?;
    } else if !refunds.is_empty() {
        Event::RefundedByItself { booking: &booking, refunds: &refunds }.emit(&mut tx, None).await?;
    }
    tx.commit().await?;
    Ok(is_restored)
}
