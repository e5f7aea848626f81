//! What an app does between requests when links are in Cassandra: it passes on or takes in the site's terms, and
//! watches the other regions.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use links::{Links, mirror::Terms};
use metrics::gauge;
use ticketing::halls::hall;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

const EVERY: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(10);

/// Waits a little, since the app that writes them may be starting too.
pub async fn first_terms(links: &Links) -> Result<Arc<Terms>> {
    for _ in 0..20 {
        if let Ok(terms) = links.read_terms().await {
            return Ok(terms);
        }
        sleep(EVERY).await;
    }
    links.read_terms().await.context("cannot read the site's tokens and settings from ZASEKI_LINK_STORE")
}

/// Stops an app without the database once the site has been restored, as the database's probe stops the others.
pub async fn keep_in_step(links: Arc<Links>, site: Uuid, stop: CancellationToken) -> Result<()> {
    if !links.stores.names_cassandra() {
        return Ok(());
    }
    exchange_terms(&links).await?;
    tokio::spawn(watch_other_regions(links.clone()));
    tokio::spawn(async move {
        while links.terms_in_place_of_database().is_none_or(|terms| terms.site == site) {
            sleep(EVERY).await;
            // The outage of either store is reported elsewhere.
            let _ = timeout(PATIENCE, exchange_terms(&links)).await;
        }
        tracing::warn!("the site has been restored, so this process stops, to be started again");
        stop.cancel();
    });
    Ok(())
}

async fn exchange_terms(links: &Links) -> base::Result<()> {
    match links.has_database() {
        true => links.publish_terms(hall::site_clock(&links.db).await?).await,
        false => links.read_terms().await.map(drop),
    }
}

async fn watch_other_regions(links: Arc<Links>) {
    let mut were_in_reach = true;
    loop {
        sleep(EVERY).await;
        let Some(cassandra) = links.stores.moved_to().filter(|_| links.stores.has_other_regions()) else { continue };
        let (are_in_reach, lags) = futures::join!(cassandra.reaches_other_regions(), cassandra.replication_lag());
        if std::mem::replace(&mut were_in_reach, are_in_reach) != are_in_reach {
            tracing::warn!(are_in_reach, "the other regions have come or gone");
        }
        gauge!("zaseki_link_regions_agree").set(u8::from(are_in_reach));
        for (region, lag) in lags.unwrap_or_default() {
            gauge!("zaseki_link_replication_lag_seconds", "from" => region.to_owned()).set(lag);
        }
    }
}
