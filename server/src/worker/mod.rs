//! `zaseki worker`: outbox -> relay -> queue -> worker -> mail, screening and click totals.

mod mailer;
mod queue;

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use clap::Args;
use domain::{
    foyer::News,
    health::{Health, Part},
    ids::JobId,
    inventory::hall,
    links::{
        clicks::{self, Batch},
        screening,
    },
    notifications,
    outbox::{self, Failure, Job, Lease},
    privacy,
    reports::roll::Roll,
    waiting_list,
};
use mailer::Mailer;
use queue::Queue;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{click_queue::ClickQueue, kv, pulse, settings::Common, shutdown, telemetry};

/// Jobs in hand at once, so that one slow mail does not hold up the rest.
const HANDS: usize = 4;
/// The relay fills the queue no further, so that a backlog is not sent round and round.
const QUEUE_DEPTH: i64 = 500;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    mail: mailer::Options,
}

struct Worker {
    db: PgPool,
    mailer: Mailer,
    public_url: Url,
    health: Arc<Health>,
    stop: CancellationToken,
}

pub async fn run(Options { common, mail }: Options) -> Result<()> {
    let stop = shutdown::on_signal()?;
    let db = common.database.open_migrated(HANDS as u32 + 4).await?;
    let site = domain::site::load(&db).await?.id;
    let (mailer, health) = (Mailer::new(mail, &common.public_url)?, Arc::new(Health::default()));
    pulse::watch_database(&db, health.clone(), stop.clone()).await?;
    let worker = &Worker { db, mailer, public_url: common.public_url, health, stop };

    // A connection each, because taking from the queue blocks it.
    let queue = || Queue::connect(&common.redis_url, site);
    let (outlet, inlets) = (queue().await?, futures::future::try_join_all((0..HANDS).map(|_| queue())).await?);
    let kv = kv::connect(&common.redis_url).await?;
    let (clicks, news) = (ClickQueue::new(kv.clone(), site), News::new(kv.clone(), site));
    let (roll, name) = (Roll::new(kv, site), common.name.as_deref().unwrap_or("worker"));
    tracing::info!(name, "the relay and the worker are running");

    futures::join!(
        worker.repeat("relay", || worker.relay(&outlet)),
        futures::future::join_all(inlets.iter().map(|inlet| worker.repeat("jobs", || worker.take(inlet)))),
        worker.repeat("clicks", || worker.add_clicks(&clicks)),
        worker.repeat("waiting lists", || worker.pass_seats_on(&news)),
        worker.repeat("erasing", || worker.forget()),
        worker.repeat("sweeping up", || worker.sweep_up_after_links()),
        telemetry::stay_on_the_roll(&roll, name, || None, &worker.stop),
    );
    Ok(())
}

impl Worker {
    /// A step in progress is finished before stopping.
    async fn repeat<Step: Future<Output = Result<()>>>(&self, task: &str, step: impl Fn() -> Step) {
        while !self.stop.is_cancelled() {
            match self.health.relying_on(Part::Database, step()).await {
                Ok(Ok(())) => continue,
                Ok(Err(error)) => tracing::warn!(task, "{error:#}"),
                Err(_already_logged) => {}
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    /// In batches, with a breath between them, and then not for an hour.
    async fn forget(&self) -> Result<()> {
        let more = privacy::erase_expired(&self.db).await? | privacy::prune(&self.db).await?;
        let pause = if more { Duration::from_millis(100) } else { Duration::from_secs(3600) };
        self.stop.run_until_cancelled(tokio::time::sleep(pause)).await;
        Ok(())
    }

    async fn sweep_up_after_links(&self) -> Result<()> {
        clicks::forget_old_batches(&self.db).await?;
        screening::forget_old_changes(&self.db).await?;
        self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_secs(60))).await;
        Ok(())
    }

    /// Polls, because NOTIFY would take a global lock in every booking's commit.
    async fn relay(&self, queue: &Queue) -> Result<()> {
        let room = (QUEUE_DEPTH - queue.depth().await?).max(0);
        let send = async |parcels: Vec<Vec<JobId>>| {
            queue.send(&parcels).await.map_err(|cause| domain::Error::Unavailable(cause.into()))
        };
        outbox::relay(&self.db, room, send).await?;
        tokio::time::sleep(Duration::from_millis(200)).await;
        Ok(())
    }

    async fn take(&self, queue: &Queue) -> Result<()> {
        let Some(parcel) = queue.take().await? else { return Ok(()) };
        let leases = outbox::lease(&self.db, &parcel).await?;
        if leases.is_empty() {
            return Ok(());
        }
        let outcome = tokio::time::timeout(outbox::TIME_LIMIT, self.perform(&leases)).await;
        match outcome.unwrap_or_else(|_| Err(Failure::Passing("the job took too long".to_owned()))) {
            Ok(()) => {
                for lease in &leases {
                    tracing::info!(job = lease.key, request_id = lease.request_id, "a job is done");
                }
                outbox::done(&self.db, leases).await?;
            }
            Err(failure) => {
                for lease in leases {
                    tracing::warn!(job = lease.key, request_id = lease.request_id, %failure, "a job failed");
                    lease.failed(&self.db, &failure).await?;
                }
            }
        }
        Ok(())
    }

    async fn perform(&self, leases: &[Lease]) -> Result<(), Failure> {
        let mut to_screen = Vec::new();
        for lease in leases {
            match lease.job()? {
                Job::ScreenLinks { codes, .. } => to_screen.extend(codes),
                Job::SweepDeniedHosts { .. } => screening::sweep(&self.db).await?,
                mail => {
                    if let Some(letter) = notifications::compose(&self.db, &self.public_url, &mail).await? {
                        self.mailer.send(&letter, lease).await?;
                    }
                }
            }
        }
        if !to_screen.is_empty() {
            screening::screen(&self.db, &to_screen).await?;
        }
        Ok(())
    }

    async fn pass_seats_on(&self, news: &News) -> Result<()> {
        waiting_list::pass_on(&self.db).await?.into_iter().for_each(|id| news.seats_changed(id));
        // Without kv, the apps read for themselves.
        let _ = news.send_next().await;
        tokio::time::sleep(Duration::from_millis(100)).await;
        Ok(())
    }

    async fn add_clicks(&self, queue: &ClickQueue) -> Result<()> {
        let apply = async |batch: Batch| batch.apply(&self.db, hall::site_clock(&self.db).await?).await;
        if queue.drain(apply).await? == 0 {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        Ok(())
    }
}
