//! Jobs that were given up on, for staff to see, and to try again or discard.

use chrono::{DateTime, Utc};
use sqlx::PgPool;

use crate::{
    Result,
    actor::{Actor, Role},
    audit::{self, Action},
    ids::{BookingId, JobId},
    msg, paging,
    paging::Page,
};

pub struct DeadLetter {
    pub id: JobId,
    pub key: String,
    pub attempts: i32,
    pub last_error: Option<String>,
    pub created_at: DateTime<Utc>,
    pub payload: serde_json::Value,
    pub request_id: Option<String>,
}

impl DeadLetter {
    /// The booking that the job is about, or the first of them.
    pub fn booking(&self) -> Option<BookingId> {
        let id = self.payload.get("booking").or_else(|| self.payload.pointer("/bookings/0"))?;
        id.as_str()?.parse().ok()
    }
}

pub async fn list(db: &PgPool, actor: Actor, after: Option<JobId>) -> Result<Page<DeadLetter, JobId>> {
    actor.require(Role::Operator)?;
    let letters = sqlx::query_as!(
        DeadLetter,
        "select id, key, attempts, last_error, created_at, payload, request_id from job
         where dead_at is not null and id < $1 order by id desc limit $2",
        after.map_or(i64::MAX, |id| id.0),
        paging::FETCH,
    )
    .fetch_all(db)
    .await?;
    Ok(Page::cut(letters, |letter| letter.id))
}

/// The job counts as done, without having been. False if it is no longer dead.
pub async fn discard(db: &PgPool, actor: Actor, id: JobId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let discarded = sqlx::query_scalar!(
        "update job set dead_at = null, done_at = now() where id = $1 and dead_at is not null returning key",
        id.0,
    );
    let Some(key) = discarded.fetch_optional(&mut *tx).await? else { return Ok(false) };
    audit::Entry::new(Action::DiscardedDeadLetter, uuid::Uuid::nil(), key).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// False if the job is no longer dead.
pub async fn retry(db: &PgPool, actor: Actor, id: JobId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let revived = sqlx::query_scalar!(
        "update job set dead_at = null, attempts = 0, run_at = now(), relay_at = now(), created_at = now(),
                        deferred = false, first_failed_at = null
         where id = $1 and dead_at is not null returning key",
        id.0,
    )
    .fetch_optional(&mut *tx)
    .await?;
    let Some(key) = revived else { return Ok(false) };
    audit::Entry::new(Action::RetriedDeadLetter, uuid::Uuid::nil(), key).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// They go as bulk, since there may be thousands. Returns how many there were.
pub async fn retry_all(db: &PgPool, actor: Actor) -> Result<u64> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let revived = sqlx::query!(
        "update job set dead_at = null, attempts = 0, run_at = now(), relay_at = now(), created_at = now(),
                        deferred = false, first_failed_at = null, bulk = true
         where dead_at is not null",
    );
    let count = revived.execute(&mut *tx).await?.rows_affected();
    if count > 0 {
        let subject = msg!("count-dead-letters", count);
        audit::Entry::new(Action::RetriedAllDeadLetters, uuid::Uuid::nil(), subject).record(&mut tx, actor).await?;
    }
    tx.commit().await?;
    Ok(count)
}
