//! Sending due jobs to the queue, and again for as long as they stay unfinished.

use sqlx::PgPool;

use super::Job;
use crate::{Result, ids::JobId};

/// Each has a queue and workers of its own, so a mass mailing neither holds up other jobs nor waits for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Normal,
    Bulk,
}

/// Hands up to `most` due jobs to `send`, and returns how many. If sending fails they stay due.
///
/// They go in parcels, each for one worker to do at once. Only slight jobs on their first attempt
/// share one, so a job that fails is tried again by itself.
pub async fn relay<Sent>(
    db: &PgPool,
    priority: Priority,
    most: i64,
    send: impl FnOnce(Vec<Vec<JobId>>) -> Sent,
) -> Result<usize>
where
    Sent: Future<Output = Result<()>>,
{
    let mut tx = db.begin().await?;
    let mut due = sqlx::query!(
        "update job set relay_at = now() + interval '15 seconds'
         where id = any(array(
             select id from job
             where done_at is null and dead_at is null and bulk = $2 and relay_at <= now()
             order by relay_at limit $1
             for update skip locked))
         returning id, attempts, payload",
        most,
        priority == Priority::Bulk,
    )
    .fetch_all(&mut *tx)
    .await?;
    let count = due.len();
    due.sort_by_key(|row| row.id);
    let (mut parcels, mut slight) = (Vec::new(), Vec::new());
    for row in due {
        if row.attempts == 0 && serde_json::from_value(row.payload).is_ok_and(|job: Job| job.is_slight()) {
            slight.push(row.id);
        } else {
            parcels.push(vec![row.id]);
        }
    }
    parcels.extend((!slight.is_empty()).then_some(slight));
    if count > 0 {
        send(parcels).await?;
    }
    tx.commit().await?;
    Ok(count)
}
