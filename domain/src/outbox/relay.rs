//! Sending due jobs to the queue, and again for as long as they stay unfinished.

use sqlx::PgPool;

use crate::{Result, ids::JobId};

/// Hands up to `most` due jobs to `send`, and returns how many. If sending fails they stay due.
pub async fn relay<Sent>(db: &PgPool, most: i64, send: impl FnOnce(Vec<JobId>) -> Sent) -> Result<usize>
where
    Sent: Future<Output = Result<()>>,
{
    let mut tx = db.begin().await?;
    let mut due = sqlx::query_scalar!(
        "update job set relay_at = now() + interval '15 seconds'
         where id = any(array(
             select id from job
             where done_at is null and dead_at is null and relay_at <= now()
             order by relay_at limit $1
             for update skip locked))
         returning id",
        most,
    )
    .fetch_all(&mut *tx)
    .await?;
    let count = due.len();
    if count > 0 {
        due.sort();
        send(due).await?;
    }
    tx.commit().await?;
    Ok(count)
}
