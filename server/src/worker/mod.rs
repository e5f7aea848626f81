//! `zaseki worker`: outbox -> relay -> queue -> worker -> mail, screening and click totals. It also sees to payments.

mod jobs;
mod link_upkeep;
mod mailer;
mod money;
mod queue;
mod refusal;
mod screening;
mod smtp;

use std::{collections::HashSet, iter::repeat_n, sync::Arc, time::Duration};

use anyhow::Result;
use base::{
    health::{Health, Part},
    ids::JobId,
    outbox,
    outbox::Priority,
};
use clap::Args;
use futures::{FutureExt, StreamExt, future::try_join_all, stream::FuturesUnordered};
use links::{Addresses, Links, edge::Edge};
use mailer::Mailer;
use queue::Queue;
use site::{change_bus::ChangeBus, payments::Payments, privacy, process_registry::ProcessRegistry, webhooks};
use sqlx::PgPool;
use ticketing::{box_office, rescheduling::transfer, waiting_list};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{
    click_queue::ClickQueue,
    flags, health_probe, kv,
    link_services::LinkServices,
    settings::{Common, Stripe},
    shutdown, telemetry,
};

/// Jobs in hand at once, so that one slow mail does not hold up the rest.
const HANDS: usize = 6;
/// Besides those. Mail servers limit a client's connections, and other mail must still get one.
const BULK_HANDS: usize = 2;
/// Each sends to one address at a time, so that one which does not answer holds up no other.
const WEBHOOK_HANDS: usize = 3;
/// The relay fills the queue no further, so that a backlog is not sent round and round.
const QUEUE_DEPTH: i64 = 500;
const IDLE: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    mail: mailer::Options,
    #[command(flatten)]
    stripe: Stripe,
    #[command(flatten)]
    link_services: LinkServices,
}

struct Worker {
    db: PgPool,
    mailer: Mailer,
    public_url: Url,
    health: Arc<Health>,
    links: Links,
    edge: Option<Edge>,
    /// A lease can run out while the database is down, and its job must not be begun a second time.
    in_hand: Mutex<HashSet<JobId>>,
    stop: CancellationToken,
}

pub async fn run(Options { common, mail, stripe, link_services }: Options) -> Result<()> {
    let account = stripe.account()?;
    let (edge, web_risk) = (link_services.edge()?, link_services.web_risk(&common.public_url)?);
    let stop = shutdown::on_signal()?;
    let db = common.database()?.open_migrated(HANDS as u32 + 4).await?;
    let site = base::site_settings::load(&db).await?.id;
    let (mailer, health) = (Mailer::new(mail, &common.public_url)?, Arc::new(Health::default()));
    health_probe::watch_database(&db, health.clone(), stop.clone()).await?;
    let webhooks = webhooks::Sender::new(db.clone(), common.webhook_reach())?;
    let addresses = Addresses { site: common.public_url.clone(), links: common.public_url.clone() };
    let links = Links { web_risk, ..Links::open(db.clone(), common.link_store.open(&db).await?, addresses).await? };
    match links.web_risk {
        Some(_) => flags::follow(links.flags.clone(), db.clone()).await?,
        None => links::web_risk::forget(&db).await?,
    }
    let (public_url, in_hand) = (common.public_url.clone(), Mutex::default());
    let worker = &Worker { db, mailer, public_url, health, links, edge, in_hand, stop };

    let redis_url = common.redis_url()?;
    // A connection each, because taking from the queue blocks it.
    let queue = |priority| Queue::connect(redis_url, site, priority);
    let outlets = try_join_all([Priority::Normal, Priority::Bulk].map(queue)).await?;
    let hands = repeat_n(Priority::Normal, HANDS).chain(repeat_n(Priority::Bulk, BULK_HANDS));
    let inlets = try_join_all(hands.map(queue)).await?;
    let kv = kv::connect(redis_url).await?;
    let (clicks, changes) = (ClickQueue::new(kv.clone(), site), ChangeBus::new(kv.clone(), site));
    let payments =
        account.map(|account| Payments::new(worker.db.clone(), &kv, site, worker.public_url.clone(), account));
    let payments = payments.transpose()?;
    let (processes, name) = (ProcessRegistry::new(kv, site), common.name.as_deref().unwrap_or("worker"));
    tracing::info!(name, "the relay and the worker are running");

    let resting = Mutex::new(());
    // This polls only the task that was woken. A join would poll them all each time.
    let tasks = FuturesUnordered::from_iter([
        worker.see_to_links(&clicks).boxed_local(),
        worker.repeat("waiting lists", || worker.pass_seats_on(&changes)).boxed_local(),
        worker.repeat("lotteries", || worker.advance_lotteries(&changes)).boxed_local(),
        worker.repeat("blocks", || worker.release_blocks(&changes)).boxed_local(),
        worker.repeat("transfers", || worker.transfer(&changes)).boxed_local(),
        worker.see_to_money(payments.as_ref(), &changes).boxed_local(),
        worker.screen_with_web_risk().boxed_local(),
        worker.repeat("reminders", || worker.remind()).boxed_local(),
        worker.repeat("erasing", || worker.forget()).boxed_local(),
        telemetry::stay_registered(&processes, name, || None, &worker.stop).boxed_local(),
    ]);
    for outlet in &outlets {
        tasks.push(worker.repeat("relay", move || worker.relay(outlet)).boxed_local());
    }
    for inlet in &inlets {
        tasks.push(worker.work_through(inlet).boxed_local());
    }
    for _ in 0..WEBHOOK_HANDS {
        tasks.push(worker.repeat("webhooks", || worker.send_webhooks(&webhooks, &resting)).boxed_local());
    }
    tasks.collect::<()>().await;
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

    /// `step` says whether it found work.
    async fn resting_if_idle(&self, step: impl Future<Output = base::Result<bool>>) -> Result<()> {
        if !step.await? {
            self.stop.run_until_cancelled(tokio::time::sleep(IDLE)).await;
        }
        Ok(())
    }

    /// Idle hands rest one after another, so between them they look no more often than one would.
    async fn send_webhooks(&self, sender: &webhooks::Sender, resting: &Mutex<()>) -> Result<()> {
        if !sender.send_some().await? {
            let _turn = resting.lock().await;
            self.stop.run_until_cancelled(tokio::time::sleep(IDLE)).await;
        }
        Ok(())
    }

    /// In batches, with a breath between them, and then not for an hour.
    async fn forget(&self) -> Result<()> {
        let more = privacy::erase_expired(&self.db).await? | privacy::prune(&self.db).await?;
        let pause = if more { Duration::from_millis(100) } else { Duration::from_secs(3600) };
        self.stop.run_until_cancelled(tokio::time::sleep(pause)).await;
        Ok(())
    }

    async fn remind(&self) -> Result<()> {
        site::reminders::queue_due(&self.db).await?;
        self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_secs(3))).await;
        Ok(())
    }

    /// Polls, because NOTIFY would take a global lock in every booking's commit.
    async fn relay(&self, queue: &Queue) -> Result<()> {
        let room = (QUEUE_DEPTH - queue.depth().await?).max(0);
        let send = async |parcels: Vec<Vec<JobId>>| {
            queue.send(&parcels).await.map_err(|cause| base::Error::Unavailable(cause.into()))
        };
        outbox::relay(&self.db, queue.priority, room, send).await?;
        tokio::time::sleep(if queue.priority == Priority::Bulk { IDLE } else { Duration::from_millis(200) }).await;
        Ok(())
    }

    async fn pass_seats_on(&self, changes: &ChangeBus) -> Result<()> {
        waiting_list::pass_on(&self.db).await?.into_iter().for_each(|id| changes.seats_changed(id));
        // Without kv, the apps read for themselves.
        let _ = changes.send_next().await;
        tokio::time::sleep(Duration::from_millis(100)).await;
        Ok(())
    }

    /// `pass_seats_on` sends the changes.
    async fn release_blocks(&self, changes: &ChangeBus) -> Result<()> {
        box_office::release_due_blocks(&self.db).await?.into_iter().for_each(|id| changes.seats_changed(id));
        tokio::time::sleep(Duration::from_millis(500)).await;
        Ok(())
    }

    async fn advance_lotteries(&self, changes: &ChangeBus) -> Result<()> {
        let dates = ticketing::lottery::advance_all(&self.db).await?;
        dates.iter().for_each(|&id| changes.seats_changed(id));
        if dates.is_empty() {
            self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_secs(1))).await;
        }
        Ok(())
    }

    async fn transfer(&self, changes: &ChangeBus) -> Result<()> {
        let dates = transfer::step(&self.db).await?;
        dates.iter().for_each(|&id| changes.seats_changed(id));
        if dates.is_empty() {
            self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_millis(500))).await;
        }
        Ok(())
    }
}
