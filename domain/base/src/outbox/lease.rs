//! A worker's claim on one job, and how the attempt ends.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::PgPool;

use super::Job;
use crate::{Error, Result, ids::JobId};

/// With the back-off below, a job that fails by its own fault is tried for about five hours.
pub const RETRY_LIMIT: i32 = 16;

/// Well within the 30 seconds that a lease lasts.
pub const RENEW_EVERY: Duration = Duration::from_secs(10);

pub struct Lease {
    pub id: JobId,
    attempt: i32,
    payload: serde_json::Value,
    pub key: String,
    pub request_id: Option<String>,
    pub first_failed_at: Option<DateTime<Utc>>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Of the mail server, our account there, or another part. The job waits for as long as that lasts.
    #[error("{0}")]
    Passing(String),
    /// Of this job alone, and worth trying again up to the limit.
    #[error("{0}")]
    Own(String),
    /// The recipient is refused for good.
    #[error("{0}")]
    Lasting(String),
    /// A newer release queued the job, and it waits for that release's worker.
    #[error("this worker does not know the job: {0}")]
    Unknown(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cause = std::error::Error::source(&error).unwrap_or(&error).to_string();
        match error {
            Error::Unavailable(_) | Error::Down(_) | Error::Overloaded => Self::Passing(cause),
            _ => Self::Own(cause),
        }
    }
}

/// Leaves out a job that is finished, leased or backing off, so a second delivery is harmless.
pub async fn lease(db: &PgPool, ids: &[JobId]) -> Result<Vec<Lease>> {
    // Not worded as the index of unfinished jobs is. That is empty on a quiet site, so a plan made then would use it, and
    // read a rush's whole backlog for each letter.
    Ok(sqlx::query_as!(
        Lease,
        "update job
         set attempts = attempts + 1,
             run_at = now() + interval '30 seconds', relay_at = now() + interval '30 seconds'
         where id = any($1) and coalesce(done_at, dead_at) is null and run_at <= now()
         returning id, attempts as attempt, payload, key, request_id, first_failed_at",
        ids as _,
    )
    .fetch_all(db)
    .await?)
}

/// Keeps other workers off jobs that are taking long. A lease that another has taken over stays theirs.
pub async fn renew(db: &PgPool, leases: &[Lease]) -> Result<()> {
    let (ids, attempts): (Vec<_>, Vec<_>) = leases.iter().map(|lease| (lease.id.0, lease.attempt)).unzip();
    sqlx::query!(
        "update job set run_at = now() + interval '30 seconds', relay_at = now() + interval '30 seconds'
         from unnest($1::bigint[], $2::integer[]) as lease (id, attempt)
         where job.id = lease.id and attempts = attempt",
        &ids,
        &attempts,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn done(db: &PgPool, leases: &[Lease]) -> Result<()> {
    let ids: Vec<_> = leases.iter().map(|lease| lease.id).collect();
    sqlx::query!("update job set done_at = now(), dead_at = null where id = any($1)", ids as _).execute(db).await?;
    Ok(())
}

impl Lease {
    pub fn job(&self) -> Result<Job, Failure> {
        // Reached only if workers died holding it, since a reported failure ends at the limit.
        if self.attempt > RETRY_LIMIT {
            return Err(Failure::Lasting("no worker lived to finish this job".to_owned()));
        }
        serde_json::from_value(self.payload.clone()).map_err(|error| Failure::Unknown(error.to_string()))
    }

    pub async fn failed(&self, db: &PgPool, failure: &Failure) -> Result<()> {
        // Where the count stops, so does the back-off: at about eight minutes, and at about one.
        let (attempts, is_dead) = match failure {
            Failure::Passing(_) => (self.attempt.min(9), false),
            Failure::Unknown(_) => (self.attempt.min(6), false),
            Failure::Own(_) => (self.attempt, self.attempt >= RETRY_LIMIT),
            Failure::Lasting(_) => (self.attempt, true),
        };
        sqlx::query!(
            "update job
             set last_error = $3, dead_at = case when $4 then now() end,
                 run_at = now() + make_interval(secs => $5),
                 relay_at = now() + make_interval(secs => $5),
                 attempts = $6, deferred = $7, first_failed_at = coalesce(first_failed_at, now())
             where id = $1 and attempts = $2 and done_at is null",
            self.id.0,
            self.attempt,
            crate::text::one_line(&failure.to_string()),
            is_dead,
            back_off_seconds(attempts),
            attempts,
            !matches!(failure, Failure::Passing(_)),
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

/// Doubles up to an hour. The jitter spreads out jobs that failed together.
fn back_off_seconds(attempt: i32) -> f64 {
    2_f64.powi(attempt).min(3600.0) * rand::random_range(0.75..1.25)
}
