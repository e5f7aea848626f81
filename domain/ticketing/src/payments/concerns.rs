//! What needs attention: reading the list, and taking things off it.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{BookingId, ConcernId},
    messages::Message,
    money::Money,
    msg, paging,
    paging::Page,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;

use crate::{ledger::concern::ConcernKind, orders::record, rights};

#[derive(Clone, Debug)]
pub struct Open {
    pub id: ConcernId,
    pub kind: ConcernKind,
    /// The provider's id for what it is about, if it has one.
    pub provider_id: Option<String>,
    /// With its reference.
    pub booking: Option<(BookingId, String)>,
    pub amount: Money,
    pub detail: Option<Message>,
    pub raised_at: DateTime<Utc>,
    /// It ends when the customer is paid, and in no other way.
    pub is_owed: bool,
}

impl ConcernKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("concern-kind", kind = self.name())
    }

    fn is_about_a_debt(self) -> bool {
        matches!(self, Self::PayByHand | Self::RefundFailed)
    }
}

pub async fn open_count(db: &PgPool, actor: Actor) -> Result<i64> {
    let shows = actor.require_for_some(Role::Operator)?;
    let count = sqlx::query_scalar!(
        r#"select count(*) as "count!" from concern
           where resolved_at is null and ($1::uuid[] is null or (
               select show_id from booking join performance on performance.id = performance_id
               where booking.id = booking_id) = any($1))"#,
        shows.only(),
    );
    Ok(count.fetch_one(db).await?)
}

/// The oldest first, but those to be paid by hand last: one cancelled performance can make hundreds.
pub async fn list(db: &PgPool, actor: Actor, skip: u32) -> Result<Page<Open, u32>> {
    let shows = actor.require_for_some(Role::Operator)?;
    let open = sqlx::query!(
        r#"select id, kind, subject, booking_id, amount, currency, detail, created_at,
                  (select reference from booking where booking.id = booking_id) as reference,
                  (select paid > charged from balance(booking_id)) as "has_surplus!"
           from concern
           where resolved_at is null and ($3::uuid[] is null or (
               select show_id from booking join performance on performance.id = performance_id
               where booking.id = booking_id) = any($3))
           order by kind = 'pay_by_hand', created_at, id offset $1 limit $2"#,
        i64::from(skip),
        paging::FETCH,
        shows.only(),
    )
    .map(|row| Open {
        id: row.id,
        kind: row.kind,
        provider_id: Some(row.subject).filter(|subject| subject.parse::<uuid::Uuid>().is_err()),
        booking: row.booking_id.zip(row.reference),
        amount: row.currency.amount(row.amount),
        detail: row.detail.map(|detail| detail.0),
        raised_at: row.created_at,
        is_owed: row.kind.is_about_a_debt() && row.has_surplus,
    });
    Ok(Page::after(skip, open.fetch_all(db).await?))
}

/// False if it had been dealt with already.
pub async fn resolve(db: &PgPool, actor: Actor, id: ConcernId) -> Result<bool> {
    actor.require_for_some(Role::Operator)?;
    let mut tx = db.begin().await?;
    let concern = sqlx::query!("select kind, booking_id, amount, currency from concern where id = $1", id.0);
    let concern = concern.fetch_optional(&mut *tx).await?.ok_or_else(ConcernId::not_found)?;
    match concern.booking_id {
        Some(booking) => rights::for_booking(&mut *tx, actor, Role::Operator, booking).await?,
        None => actor.require(Role::Operator)?,
    }
    if let Some(booking) = concern.booking_id.filter(|_| concern.kind.is_about_a_debt()) {
        let owed = record::lock(&mut tx, booking).await?.due().negated();
        if owed.minor > 0 {
            return Err(Error::Stale(msg!("concern-still-owed", owed)));
        }
    }
    let resolved = sqlx::query!(
        "update concern set resolved_at = now(), resolved_by = $2 where id = $1 and resolved_at is null",
        id.0,
        actor.id.0,
    );
    if resolved.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(false);
    }
    let subject = concern.booking_id.map_or(id.0, |booking| booking.0);
    Entry::new(Action::ResolvedConcern, subject, concern.kind.label())
        .with(Field::Amount, concern.currency.amount(concern.amount))
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}
