//! What time alone does to an order that awaits payment.

use base::{
    Result,
    ids::{BookingId, PerformanceId},
    msg,
    outbox::Job,
};
use chrono::Utc;
use sqlx::PgPool;

use super::checkout;
use crate::{
    ledger::concern::{Concern, ConcernKind},
    orders::{cancel, record},
    pricing::TIME_TO_PAY,
    waiting_list,
};

/// Expires some overdue orders that can no longer be paid. Returns the performance of each.
pub async fn expire_overdue(db: &PgPool) -> Result<Vec<PerformanceId>> {
    let overdue = sqlx::query_scalar!(
        "select id from booking
         where status = 'awaiting_payment' and pay_by <= now()
           and (sold_as <> 'group' or (select status from performance where id = performance_id) <> 'postponed')
           and not exists (select from checkout where booking_id = booking.id and status in ('open', 'voucher'))
         order by pay_by limit 50",
    );
    let mut changed = Vec::new();
    for id in overdue.fetch_all(db).await? {
        match expire(db, id).await {
            Ok(performance) => changed.extend(performance),
            Err(error) => tracing::warn!(booking = %id, ?error, "an overdue order could not be expired"),
        }
    }
    Ok(changed)
}

async fn expire(db: &PgPool, id: BookingId) -> Result<Option<PerformanceId>> {
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    if !checkout::is_overdue(&booking) {
        return Ok(None);
    }
    if let Some(live) = checkout::live(&mut *tx, id).await?
        && !checkout::abandon(&mut *tx, live.id).await?
    {
        return Ok(None);
    }
    cancel::expire(&mut tx, &booking).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(Some(booking.performance.id))
}

/// For a site that has no provider to ask. Each may have been paid, so staff are told.
pub async fn close_unasked(db: &PgPool) -> Result<()> {
    for lapsed in checkout::given_out(db).await?.iter().filter(|each| each.payable_until() <= Utc::now()) {
        let mut tx = db.begin().await?;
        record::lock(&mut tx, lapsed.booking).await?;
        if checkout::closed(&mut *tx, lapsed.id).await? {
            let concern = Concern {
                kind: ConcernKind::Difference,
                subject: &lapsed.session.clone().unwrap_or_else(|| lapsed.id.to_string()),
                booking: Some(lapsed.booking),
                amount: lapsed.amount,
                detail: Some(msg!("checkout-closed-unasked")),
            };
            concern.raise(&mut tx).await?;
        }
        tx.commit().await?;
    }
    Ok(())
}

/// Once for each deadline: half way to the first, and a day before a voucher's, a provisional booking's or a win's.
pub async fn remind(db: &PgPool) -> Result<()> {
    let near = sqlx::query!(
        r#"select id, pay_by as "pay_by!" from booking
           where status = 'awaiting_payment' and pay_by > now() and pay_by <= now() + interval '1 day'
             and not is_unproved
             and (sold_as <> 'group' or (select status from performance where id = performance_id) <> 'postponed')
             and (pay_by <= now() + $1::interval or sold_as = 'group' or created_at < now() - interval '12 hours'
                  or exists (select from checkout where booking_id = booking.id and payment_intent is not null))
             and not exists (select from job
                             where key = 'payment-reminder.' || booking.id || '.' || floor(extract(epoch from pay_by)))
           limit 200"#,
        (TIME_TO_PAY / 2) as _,
    );
    let mut connection = db.acquire().await?;
    for order in near.fetch_all(&mut *connection).await? {
        Job::PaymentReminder { booking: order.id, pay_by: order.pay_by }.enqueue(&mut connection).await?;
    }
    Ok(())
}
