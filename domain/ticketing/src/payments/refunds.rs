//! A refund from its request to its end, and one that was made in the provider's dashboard.

use base::{
    Result, boxed,
    ids::RefundId,
    messages::Message,
    money::{Currency, Money},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{
    reconcile::Object,
    reversal,
    reversal::{Locked, Share},
};
use crate::{
    ledger,
    ledger::{
        Cause, Holding,
        concern::{Concern, ConcernKind},
        refund::{Refund, Status},
    },
    orders,
    orders::{Event, paid},
};

/// One for the worker to send, or to ask about.
#[derive(Clone, Debug)]
pub struct Due {
    pub id: RefundId,
    pub intent: String,
    pub amount: Money,
    pub provider_id: Option<String>,
    /// The provider cannot have it. An older one may come from a backup that was taken before it was sent.
    pub is_new: bool,
    key_number: i32,
}

impl Due {
    pub fn idempotency_key(&self) -> String {
        format!("{}.{}", self.id, self.key_number)
    }
}

/// A refund as the provider has it.
#[derive(Clone, Debug)]
pub struct Reported {
    pub provider_id: String,
    /// From its metadata.
    pub id: Option<RefundId>,
    pub intent: String,
    pub amount: i64,
    pub status: Status,
    /// The provider's code for why it failed.
    pub failure: Option<String>,
}

/// Each is due again after a time that doubles from a minute to about an hour, unless its end is recorded first.
pub async fn take_due(db: &PgPool, most: i64) -> Result<Vec<Due>> {
    let due = sqlx::query!(
        r#"update refund set attempts = attempts + 1, check_at = now() + make_interval(mins => 1 << least(attempts, 6))
           from payment join booking on booking.id = payment.booking_id join performance on performance.id = performance_id
           where payment.id = payment_id and refund.id = any(array(
               select id from refund where check_at <= now() order by check_at limit $1 for no key update skip locked))
           returning refund.id, payment_intent as "intent!", refund.amount, currency as "currency: Currency", provider_id,
                     key_number, attempts = 1 and refund.created_at > now() - interval '1 hour' as "is_new!""#,
        most,
    )
    .map(|row| Due {
        id: row.id,
        intent: row.intent,
        amount: row.currency.amount(row.amount),
        provider_id: row.provider_id,
        is_new: row.is_new,
        key_number: row.key_number,
    });
    Ok(due.fetch_all(db).await?)
}

/// Its key only replays a failure. The next attempt has another, and looks for the refund first as every retry does.
pub async fn replace_key(db: &PgPool, due: &Due) -> Result<()> {
    sqlx::query!(
        "update refund set key_number = key_number + 1 where id = $1 and key_number = $2",
        due.id.0,
        due.key_number,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Brings the records up to what the provider says. False if that has to wait.
#[boxed]
pub async fn record(db: &PgPool, reported: &Reported) -> Result<bool> {
    let Reported { provider_id, intent, status, .. } = reported;
    let mut tx = db.begin().await?;
    let is_recorded = match Locked::by_intent(&mut tx, intent).await? {
        None => false,
        Some(payment) => match recognise(&mut tx, &payment, reported).await? {
            Some(id) if *status == Status::Failed => {
                let why = msg!("refund-failed-because", code = reported.failure.as_deref().unwrap_or("unknown"));
                fail(&mut tx, &payment, id, why).await.map(|()| true)?
            }
            Some(id) => advance(&mut tx, id, *status).await.map(|()| true)?,
            None if *status == Status::Failed => true,
            None => record_outside(&mut tx, &payment, reported).await?,
        },
    };
    if is_recorded {
        reversal::stop_postponing(&mut tx, provider_id).await?;
    } else {
        reversal::postpone(&mut tx, Object::Refund, provider_id, intent).await?;
    }
    tx.commit().await?;
    Ok(is_recorded)
}

/// The provider will not make it, for the reason that it names `code`.
pub async fn record_refusal(db: &PgPool, due: &Due, code: &str) -> Result<()> {
    let mut tx = db.begin().await?;
    if let Some(payment) = Locked::by_intent(&mut tx, &due.intent).await? {
        let is_unsent =
            sqlx::query_scalar!(r#"select provider_id is null as "is!" from refund where id = $1"#, due.id.0);
        if is_unsent.fetch_one(&mut *tx).await? {
            fail(&mut tx, &payment, due.id, msg!("refund-refused-because", code)).await?;
        }
    }
    Ok(tx.commit().await?)
}

/// Finds its record, and notes the provider's id there. One that was given up is not revived: should the provider
/// make it after all, it counts as made outside.
async fn recognise(tx: &mut PgConnection, payment: &Locked, reported: &Reported) -> Result<Option<RefundId>> {
    let id = sqlx::query_scalar!(
        "update refund set provider_id = $2
         where payment_id = $1 and (provider_id = $2 or (id = $3 and status = 'requested' and amount = $4))
         returning id",
        payment.id.0,
        reported.provider_id,
        reported.id as _,
        reported.amount,
    );
    Ok(id.fetch_optional(tx).await?)
}

/// An answer that was overtaken does no harm: what has not succeeded is asked about again.
async fn advance(tx: &mut PgConnection, id: RefundId, status: Status) -> Result<()> {
    sqlx::query!(
        "update refund
         set status = $2, attempts = 0,
             check_at = case when $2 <> 'succeeded'::refund_status then now() + interval '1 minute' end
         where id = $1 and status <> 'failed' and status <> $2",
        id.0,
        status,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The house has the money again, and owes it.
async fn fail(tx: &mut PgConnection, payment: &Locked, id: RefundId, why: Message) -> Result<()> {
    let parts = sqlx::query!(
        "with failed as (update refund set status = 'failed', check_at = null where id = $1 and status <> 'failed'
                         returning id, provider_id)
         select booking_id, amount, provider_id from failed join ledger on refund_id = failed.id order by ledger.id",
        id.0,
    );
    for (index, part) in parts.fetch_all(&mut *tx).await?.into_iter().enumerate() {
        let booking = payment.booking(part.booking_id)?;
        let row = booking.posting().refund(Cause::Correction, -part.amount, payment.tender, payment.id, Some(id));
        ledger::append(tx, None, &[row]).await?;
        Event::RefundFailed { booking, tender: payment.tender, amount: part.amount }.emit(tx, None).await?;
        // Settling a surplus would request the same refund again, without end. Staff decide how it goes back.
        if booking.balance.after([&row]).surplus() == 0 || booking.status == orders::Status::AwaitingPayment {
            paid::settle(tx, None, booking.id, Cause::Correction).await?;
        } else {
            sqlx::query!(
                "update checkout set check_at = now() where booking_id = $1 and check_at > now()",
                booking.id.0
            )
            .execute(&mut *tx)
            .await?;
        }
        let name = part.provider_id.unwrap_or_else(|| id.to_string());
        let concern = Concern {
            kind: ConcernKind::RefundFailed,
            subject: &if index == 0 { name } else { format!("{name} ({})", index + 1) },
            booking: Some(booking.id),
            amount: booking.performance.currency.amount(part.amount),
            detail: Some(why.clone()),
        };
        concern.raise(tx).await?;
    }
    Ok(())
}

/// False while the payment has no room for it. Then it has overtaken one of ours, which the provider will refuse.
async fn record_outside(tx: &mut PgConnection, payment: &Locked, reported: &Reported) -> Result<bool> {
    let refunded = sqlx::query_scalar!(
        r#"select coalesce(sum(amount), 0)::bigint as "sum!" from refund
           where payment_id = $1 and tender = $2 and status <> 'failed'"#,
        payment.id.0,
        payment.tender,
    );
    if refunded.fetch_one(&mut *tx).await? + reported.amount > payment.amount {
        return Ok(false);
    }
    let (id, shares) = (RefundId(Uuid::now_v7()), payment.share_out(tx, reported.amount).await?);
    let first = shares.first().map_or(&payment.home, |share| share.booking);
    sqlx::query!(
        "insert into refund (id, booking_id, payment_id, tender, amount, status, provider_id, is_outside)
         values ($1, $2, $3, $4, $5, 'requested', $6, true)",
        id.0,
        first.id.0,
        payment.id.0,
        payment.tender,
        reported.amount,
        reported.provider_id,
    )
    .execute(&mut *tx)
    .await?;
    advance(tx, id, reported.status).await?;

    for &Share { booking, amount, held } in &shares {
        let unowed = (held - booking.balance.surplus()).min(booking.balance.charged);
        let cause = if amount > booking.balance.surplus() { Cause::Goodwill } else { Cause::Cancelled };
        let refund = booking.posting().refund(cause, amount, payment.tender, payment.id, Some(id));
        let rows = (unowed > 0).then(|| booking.reduction(unowed)).into_iter().chain([refund]);
        ledger::append(tx, None, &Vec::from_iter(rows)).await?;
        paid::settle(tx, None, booking.id, Cause::Cancelled).await?;
    }
    let part = Holding { booking: first.id, payment: payment.id, tender: payment.tender, amount: reported.amount };
    Event::RefundedByItself { booking: first, refunds: &[Refund { id, posting: first.posting(), part }] }
        .emit(tx, None)
        .await?;
    let concern = Concern {
        kind: ConcernKind::OutsideRefund,
        subject: &reported.provider_id,
        booking: Some(first.id),
        amount: first.performance.currency.amount(reported.amount),
        detail: None,
    };
    concern.raise(tx).await.map(|_| true)
}
