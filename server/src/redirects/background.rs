//! What an app does for links between requests: it follows changes, and sends its clicks on.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use base::hall_time::TimeZone;
use links::{
    Links,
    clicks::{Batch, Counter, Runs},
    store::Reach,
};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::click_queue::ClickQueue;

pub fn follow_changes(links: &Arc<Links>) {
    tokio::spawn(follow(links.clone(), Reach::ThisRegion));
    if links.stores.names_cassandra() {
        tokio::spawn(follow(links.clone(), Reach::AllRegions));
    }
}

async fn follow(links: Arc<Links>, reach: Reach) {
    let mut was_following = true;
    loop {
        sleep(Duration::from_millis(if was_following { 200 } else { 700 })).await;
        if reach == Reach::AllRegions && !links.stores.has_other_regions() {
            continue;
        }
        let outcome = links.resolver.follow_changes(reach).await;
        if std::mem::replace(&mut was_following, outcome.is_ok())
            && let Err(error) = outcome
        {
            tracing::warn!(?reach, "cannot follow changes to links: {:#}", anyhow::Error::from(error));
        }
    }
}

/// Sends what is left once `drained` says that the last request has been answered.
pub async fn send_clicks(links: &Links, counter: Arc<Counter>, queue: ClickQueue, drained: CancellationToken) {
    let (mut sender, mut last_cut) =
        (Sender { links, counter, queue, runs: Runs::default(), unsent: None }, Instant::now());
    while drained.run_until_cancelled(sleep(Duration::from_secs(1))).await.is_some() {
        if sender.unsent.is_some() || sender.counter.is_ripe(last_cut.elapsed()) {
            last_cut = Instant::now();
            sender.send().await;
        }
    }
    sender.send().await;
    if sender.unsent.is_some() {
        tracing::warn!("stopping with clicks that could not be sent");
    }
}

struct Sender<'a> {
    links: &'a Links,
    counter: Arc<Counter>,
    queue: ClickQueue,
    runs: Runs,
    /// It may have arrived all the same, so it goes again as it is, and new clicks stay in the counter meanwhile.
    unsent: Option<(Batch, Route)>,
}

#[derive(Clone, Copy)]
enum Route {
    ToTheWorker,
    /// A region may have no worker.
    StraightToCassandra(TimeZone),
}

impl Sender<'_> {
    async fn send(&mut self) {
        if self.deliver().await.is_err() {
            return;
        }
        let counter = self.counter.clone();
        let Ok(Some(mut batch)) = tokio::task::spawn_blocking(move || counter.cut()).await else { return };
        self.links.tell_of_clicks(&batch);
        let route =
            self.links.mirror.terms().map_or(Route::ToTheWorker, |terms| Route::StraightToCassandra(terms.clock()));
        if let Route::StraightToCassandra(clock) = route {
            self.runs.carry_on(&mut batch, clock);
        }
        self.unsent = Some((batch, route));
        if let Err(error) = self.deliver().await {
            tracing::warn!("cannot send clicks: {error:#}");
        }
    }

    async fn deliver(&mut self) -> Result<()> {
        match &self.unsent {
            Some((batch, Route::ToTheWorker)) => self.queue.send(batch).await?,
            Some((batch, Route::StraightToCassandra(clock))) => self.links.add_clicks(batch, *clock).await?,
            None => {}
        }
        self.unsent = None;
        Ok(())
    }
}
