//! What an app does for links between requests: it follows changes, and sends its clicks on.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use links::{
    Links,
    clicks::{Batch, Counter},
};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::click_queue::ClickQueue;

pub async fn follow_changes(links: Arc<Links>) {
    loop {
        sleep(Duration::from_millis(200)).await;
        if let Err(error) = links.resolver.follow_changes().await {
            tracing::warn!("cannot follow changes to links: {:#}", anyhow::Error::from(error));
            sleep(Duration::from_millis(500)).await;
        }
    }
}

/// Sends what is left once `drained` says that the last request has been answered.
pub async fn send_clicks(links: &Links, counter: Arc<Counter>, queue: ClickQueue, drained: CancellationToken) {
    let (mut unsent, mut last_cut) = (None, Instant::now());
    while drained.run_until_cancelled(sleep(Duration::from_secs(1))).await.is_some() {
        if unsent.is_some() || counter.is_ripe(last_cut.elapsed()) {
            (last_cut, unsent) = (Instant::now(), send(links, &counter, &queue, unsent).await);
        }
    }
    if send(links, &counter, &queue, unsent).await.is_some() {
        tracing::warn!("stopping with clicks that could not be sent");
    }
}

/// Returns a batch that could not be sent. It may have arrived all the same, so it goes again as it
/// is, and new clicks stay in the counter meanwhile.
async fn send(links: &Links, counter: &Arc<Counter>, queue: &ClickQueue, unsent: Option<Batch>) -> Option<Batch> {
    if let Some(batch) = unsent
        && queue.send(&batch).await.is_err()
    {
        return Some(batch);
    }
    let counter = counter.clone();
    let batch = tokio::task::spawn_blocking(move || counter.cut()).await.ok()??;
    links.tell_of_clicks(&batch);
    let outcome = queue.send(&batch).await;
    outcome.inspect_err(|error| tracing::warn!("cannot send clicks: {error:#}")).err().map(|_| batch)
}
