//! The ledger's side of the daily comparison with the provider.

use std::collections::HashMap;

use base::{
    Result,
    ids::BookingId,
    money::{Currency, Money},
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;

use crate::ledger::concern::{Concern, ConcernKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "provider_object", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Object {
    Payment,
    Refund,
    Dispute,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    started_at: DateTime<Utc>,
    /// What was made since then is compared. None if nobody has ever begun to pay online.
    pub since: Option<DateTime<Utc>>,
}

/// None unless it is due. If it is not finished, it is due again in half an hour.
///
/// It reaches back 35 days before the last one, since a refund can fail 30 days after it was made. What the account
/// took before this site's first checkout is none of its business.
pub async fn begin(db: &PgPool) -> Result<Option<Run>> {
    let run = sqlx::query_as!(
        Run,
        r#"update reconciling set due_at = now() + interval '30 minutes' where due_at <= now()
           returning now() as "started_at!",
                     (select greatest(created_at - interval '1 minute', compared_at - interval '35 days')
                      from checkout order by created_at limit 1) as since"#,
    );
    Ok(run.fetch_optional(db).await?)
}

/// Also stops waiting for payments that have not come in a month: they were never this site's.
pub async fn finish(db: &PgPool, run: Run) -> Result<()> {
    sqlx::query!(
        "with given_up as (delete from postponed where created_at < now() - interval '30 days')
         update reconciling set compared_at = $1, due_at = $1::timestamptz + interval '1 day'",
        run.started_at,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn last_run(db: &PgPool) -> Result<Option<DateTime<Utc>>> {
    Ok(sqlx::query_scalar!("select compared_at from reconciling").fetch_one(db).await?)
}

/// How much each has moved, by the provider's id. A dispute that is undecided is there however old it is.
pub async fn recorded(db: &PgPool, object: Object, since: DateTime<Utc>) -> Result<HashMap<String, Money>> {
    let mut tx = base::database::begin_search(db).await?;
    let records = sqlx::query!(
        r#"select provider_id as "provider_id!", amount as "amount!", currency as "currency!: Currency"
           from provider_record join booking on booking.id = booking_id join performance on performance.id = performance_id
           where object = $1 and (provider_record.created_at >= $2 or is_open)"#,
        object as _,
        since,
    );
    let records = records.fetch_all(&mut *tx).await?;
    Ok(records.into_iter().map(|row| (row.provider_id, row.currency.amount(row.amount))).collect())
}

/// What moved no money, such as a refund that failed, is the same as nothing.
pub fn agree(ours: Option<Money>, theirs: Option<Money>) -> bool {
    let moved = |money: Option<Money>| money.filter(|money| money.minor != 0);
    moved(ours) == moved(theirs)
}

/// Whether staff have been told of this payment, and the ledger does not have it.
pub async fn is_listed_as_foreign(db: &PgPool, intent: &str) -> Result<bool> {
    let is_listed = sqlx::query_scalar!(
        r#"select exists (select from concern where kind in ('stray_money', 'difference') and subject = $1)
               and not exists (select from payment where payment_intent = $1) as "is_listed!""#,
        intent,
    );
    Ok(is_listed.fetch_one(db).await?)
}

/// Tells staff, once, if the ledger differs from `theirs`. What waits to be recorded is no difference.
pub async fn judge(db: &PgPool, object: Object, provider_id: &str, theirs: Option<Money>) -> Result<()> {
    let mut connection = db.acquire().await?;
    let is_in_hand = sqlx::query_scalar!(
        r#"select exists (select from postponed where provider_id = $1)
               or exists (select from concern where kind = 'stray_money' and subject = $1) as "is_in_hand!""#,
        provider_id,
    );
    if is_in_hand.fetch_one(&mut *connection).await? {
        return Ok(());
    }
    let record = sqlx::query!(
        r#"select booking_id as "booking!: BookingId", amount as "amount!", currency as "currency!: Currency"
           from provider_record join booking on booking.id = booking_id join performance on performance.id = performance_id
           where provider_id = $1"#,
        provider_id,
    );
    let record = record.fetch_optional(&mut *connection).await?;
    let (ours, object) = (record.as_ref().map(|row| row.currency.amount(row.amount)), <&str>::from(object));
    let (amount, detail) = match (ours, theirs) {
        (Some(ours), Some(theirs)) => (theirs, msg!("difference-in-amount", object, ours, theirs)),
        (Some(ours), None) => (ours, msg!("difference-only-here", object)),
        (None, Some(theirs)) => (theirs, msg!("difference-only-there", object)),
        (None, None) => return Ok(()),
    };
    if !agree(ours, theirs) {
        let (booking, detail) = (record.map(|row| row.booking), Some(detail));
        let concern = Concern { kind: ConcernKind::Difference, subject: provider_id, booking, amount, detail };
        concern.raise(&mut connection).await?;
    }
    Ok(())
}
