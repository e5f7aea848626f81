//! A worker's claim on one job, and how the attempt ends.

use std::time::Duration;

use sqlx::PgPool;

use super::Job;
use crate::{Error, Result, ids::JobId};

/// With the back-off below, a job is tried for about five hours.
pub const RETRY_LIMIT: i32 = 16;

/// A worker must give up on a job after this long. The lease is longer.
pub const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Lease {
    id: JobId,
    attempt: i32,
    payload: serde_json::Value,
    pub key: String,
    pub request_id: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Worth trying again.
    #[error("{0}")]
    Passing(String),
    /// Trying again would end the same way.
    #[error("{0}")]
    Lasting(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        Self::Passing(cause.to_string())
    }
}

/// Leaves out a job that is finished, leased or backing off, so a second delivery is harmless.
pub async fn lease(db: &PgPool, ids: &[JobId]) -> Result<Vec<Lease>> {
    Ok(sqlx::query_as!(
        Lease,
        "update job
         set attempts = attempts + 1,
             run_at = now() + interval '30 seconds', relay_at = now() + interval '30 seconds'
         where id = any($1) and done_at is null and dead_at is null and run_at <= now()
         returning id, attempts as attempt, payload, key, request_id",
        ids as _,
    )
    .fetch_all(db)
    .await?)
}

pub async fn done(db: &PgPool, leases: Vec<Lease>) -> Result<()> {
    let ids: Vec<_> = leases.iter().map(|lease| lease.id).collect();
    sqlx::query!("update job set done_at = now(), dead_at = null where id = any($1)", ids as _).execute(db).await?;
    Ok(())
}

impl Lease {
    /// An unknown kind is a passing failure: during an upgrade, a newer worker may know it.
    pub fn job(&self) -> Result<Job, Failure> {
        // Reached only if workers died holding it, since a reported failure ends at the limit.
        if self.attempt > RETRY_LIMIT {
            return Err(Failure::Lasting("no worker lived to finish this job".to_owned()));
        }
        serde_json::from_value(self.payload.clone())
            .map_err(|error| Failure::Passing(format!("unreadable job: {error}")))
    }

    pub async fn failed(self, db: &PgPool, failure: &Failure) -> Result<()> {
        let dead = matches!(failure, Failure::Lasting(_)) || self.attempt >= RETRY_LIMIT;
        sqlx::query!(
            "update job
             set last_error = $3, dead_at = case when $4 then now() end,
                 run_at = now() + make_interval(secs => $5),
                 relay_at = now() + make_interval(secs => $5)
             where id = $1 and attempts = $2 and done_at is null",
            self.id.0,
            self.attempt,
            crate::text::one_line(&failure.to_string()),
            dead,
            back_off_seconds(self.attempt),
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
