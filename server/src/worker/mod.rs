//! `zaseki worker`: outbox -> relay -> queue -> worker -> mail, screening and click totals.

mod mailer;
mod queue;

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use domain::{
    foyer::News,
    ids::JobId,
    inventory::hall,
    links::{
        clicks::{self, Batch},
        screening,
    },
    notifications,
    outbox::{self, Failure, Job, Lease},
    waiting_list,
};
use mailer::Mailer;
use queue::Queue;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{click_queue::ClickQueue, kv, settings::Common, shutdown};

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
}

pub async fn run(Options { common, mail }: Options) -> Result<()> {
    let stop = shutdown::on_signal()?;
    let db = common.database.open_migrated(HANDS as u32 + 3).await?;
    let site = domain::site::load(&db).await?.id;
    let worker = &Worker { mailer: Mailer::new(mail, &common.public_url)?, public_url: common.public_url, db };

    // A connection each, because taking from the queue blocks it.
    let queue = || Queue::connect(&common.redis_url, site);
    let (outlet, inlets) = (queue().await?, futures::future::try_join_all((0..HANDS).map(|_| queue())).await?);
    tracing::info!("the relay and the worker are running");

    let relay = repeat("relay", &stop, || worker.relay(&outlet));
    let hands = inlets.iter().map(|inlet| repeat("worker", &stop, || worker.take(inlet)));
    let kv = kv::connect(&common.redis_url).await?;
    let (clicks, news) = (ClickQueue::new(kv.clone(), site), News::new(kv, site));
    let offers = repeat("worker", &stop, || worker.pass_seats_on(&news));
    let totals = repeat("worker", &stop, || worker.add_clicks(&clicks));
    futures::join!(relay, futures::future::join_all(hands), totals, offers);
    Ok(())
}

/// A step in progress is finished before stopping.
async fn repeat<Step: Future<Output = Result<()>>>(part: &str, stop: &CancellationToken, step: impl Fn() -> Step) {
    while !stop.is_cancelled() {
        if let Err(error) = step().await {
            tracing::warn!(part, "{error:#}");
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

impl Worker {
    /// Polls, because NOTIFY would take a global lock in every booking's commit.
    async fn relay(&self, queue: &Queue) -> Result<()> {
        let room = (QUEUE_DEPTH - queue.depth().await?).max(0);
        let send =
            async |jobs: Vec<JobId>| queue.send(&jobs).await.map_err(|cause| domain::Error::Unavailable(cause.into()));
        outbox::relay(&self.db, room, send).await?;
        tokio::time::sleep(Duration::from_millis(200)).await;
        Ok(())
    }

    async fn take(&self, queue: &Queue) -> Result<()> {
        let Some(id) = queue.take().await? else { return Ok(()) };
        let Some(lease) = outbox::lease(&self.db, id).await? else { return Ok(()) };
        let outcome = tokio::time::timeout(outbox::TIME_LIMIT, self.perform(&lease)).await;
        match outcome.unwrap_or_else(|_| Err(Failure::Passing("the job took too long".to_owned()))) {
            Ok(()) => lease.done(&self.db).await?,
            Err(failure) => {
                tracing::warn!(job = lease.key, %failure, "a job failed");
                lease.failed(&self.db, &failure).await?;
            }
        }
        Ok(())
    }

    async fn perform(&self, lease: &Lease) -> Result<(), Failure> {
        match lease.job()? {
            Job::ScreenLinks { codes, .. } => Ok(screening::screen(&self.db, &codes).await?),
            Job::SweepDeniedHosts { .. } => Ok(screening::sweep(&self.db).await?),
            mail => match notifications::compose(&self.db, &self.public_url, &mail).await? {
                Some(letter) => self.mailer.send(&letter, &lease.key).await,
                None => Ok(()),
            },
        }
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
            // About once a minute.
            if rand::random_ratio(1, 120) {
                clicks::forget_old_batches(&self.db).await?;
                screening::forget_old_changes(&self.db).await?;
            }
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        Ok(())
    }
}
