//! Taking jobs from the queue, doing them, and recording how they ended.

use std::time::Duration;

use anyhow::Result;
use base::{
    health::Part,
    ids::JobId,
    outbox,
    outbox::{Failure, Job, Lease, Priority},
};
use chrono::Utc;
use links::{edge, web_risk};
use site::mail;
use tokio::time::{sleep, timeout};

use super::{Worker, queue::Queue};

/// For a job's own work. The mail server has its own limits.
const TIME_LIMIT: Duration = Duration::from_secs(20);
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

impl Worker {
    /// Unlike the worker's other tasks, this is not cut short by an outage of the database: a letter
    /// that is half sent would go twice.
    pub(super) async fn work_through(&self, queue: &Queue) {
        let mut pause = SHORTEST_PAUSE;
        while !self.stop.is_cancelled() {
            let rest = match self.take(queue).await {
                Ok(None) => continue,
                // Thousands of letters must not hammer a server that is down, or whose quota is spent.
                Ok(Some(Err(Failure::Passing(_)))) if queue.priority == Priority::Bulk => {
                    pause = LONGEST_PAUSE.min(pause * 2);
                    pause
                }
                Ok(Some(_)) => {
                    pause = SHORTEST_PAUSE;
                    continue;
                }
                Err(error) => {
                    if self.health.is_up(Part::Database) {
                        tracing::warn!(task = "jobs", "{error:#}");
                    }
                    Duration::from_secs(1)
                }
            };
            self.stop.run_until_cancelled(sleep(rest)).await;
        }
    }

    /// None if there was nothing to do.
    async fn take(&self, queue: &Queue) -> Result<Option<Result<(), Failure>>> {
        let leases = self.health.relying_on(Part::Database, self.lease_next(queue)).await??;
        if leases.is_empty() {
            return Ok(None);
        }
        let ids: Vec<JobId> = leases.iter().map(|lease| lease.id).collect();
        self.in_hand.lock().await.extend(&ids);
        let outcome = tokio::select! {
            outcome = self.perform(&leases) => outcome,
            never = self.keep_renewing(&leases) => never,
        };
        for Lease { key, request_id, .. } in &leases {
            match &outcome {
                Ok(()) => tracing::info!(job = key, request_id, "a job is done"),
                Err(failure) => tracing::warn!(job = key, request_id, %failure, "a job failed"),
            }
        }
        // A letter that has gone is remembered through an outage, or it would go again.
        let recorded = loop {
            match self.health.relying_on(Part::Database, self.record(&leases, &outcome)).await.flatten() {
                Err(_) if outcome.is_ok() && !self.stop.is_cancelled() => sleep(Duration::from_secs(1)).await,
                recorded => break recorded,
            }
        };
        self.in_hand.lock().await.retain(|id| !ids.contains(id));
        recorded?;
        Ok(Some(outcome))
    }

    async fn lease_next(&self, queue: &Queue) -> Result<Vec<Lease>> {
        let mut parcel = queue.take().await?.unwrap_or_default();
        let in_hand = self.in_hand.lock().await.clone();
        parcel.retain(|id| !in_hand.contains(id));
        if parcel.is_empty() {
            return Ok(Vec::new());
        }
        Ok(outbox::lease(&self.db, &parcel).await?)
    }

    async fn keep_renewing(&self, leases: &[Lease]) -> Result<(), Failure> {
        loop {
            sleep(outbox::RENEW_EVERY).await;
            let _ = self.health.relying_on(Part::Database, outbox::renew(&self.db, leases)).await;
        }
    }

    async fn perform(&self, leases: &[Lease]) -> Result<(), Failure> {
        let (mut to_screen, mut to_purge) = (Vec::new(), Vec::new());
        for lease in leases {
            match lease.job()? {
                Job::ScreenLinks { codes, .. } => to_screen.extend(codes),
                Job::SweepDeniedHosts { .. } => in_time(self.links.sweep()).await?,
                Job::ReprieveLinks { host_key, after, .. } => in_time(self.links.reprieve(host_key, &after)).await?,
                Job::DisableLinks { codes, .. } => in_time(self.links.disable(&codes)).await?,
                Job::DisownLinks { owner, after } => in_time(self.links.disown(owner, after)).await?,
                Job::PurgeLinks { .. } if has_outlived_the_edge(lease) => {
                    tracing::warn!(job = lease.key, "the CDN took no purge, and has by now forgotten the link anyway");
                }
                Job::PurgeLinks { codes, .. } => to_purge.extend(codes),
                mail => {
                    if let Some(letter) = in_time(mail::compose(&self.db, &self.public_url, &mail)).await? {
                        self.mailer.send(&letter, lease).await?;
                    }
                }
            }
        }
        if !to_screen.is_empty() {
            in_time(self.links.screen(&to_screen)).await?;
            if self.links.web_risk.is_some() {
                in_time(web_risk::queue(&self.db, &to_screen)).await?;
            }
        }
        if let Some(edge) = self.edge.as_ref().filter(|_| !to_purge.is_empty()) {
            edge.purge(&to_purge).await?;
        }
        Ok(())
    }

    async fn record(&self, leases: &[Lease], outcome: &Result<(), Failure>) -> base::Result<()> {
        let Err(failure) = outcome else { return outbox::done(&self.db, leases).await };
        for lease in leases {
            lease.failed(&self.db, failure).await?;
        }
        Ok(())
    }
}

fn has_outlived_the_edge(purge: &Lease) -> bool {
    purge.first_failed_at.is_some_and(|since| (Utc::now() - since).num_seconds() > edge::MOST_SECONDS.into())
}

async fn in_time<T>(work: impl Future<Output = base::Result<T>>) -> Result<T, Failure> {
    Ok(timeout(TIME_LIMIT, work).await.map_err(|_| Failure::Passing("the job took too long".to_owned()))??)
}
