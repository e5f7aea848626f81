//! What a process says of itself: logs, metrics, health checks, and its line on the status page.

pub mod logs;
pub mod probes;
pub mod requests;

use std::sync::Arc;

use anyhow::Result;
use base::limits::{Lane, traffic::Outcome};
use chrono::Utc;
use metrics::{counter, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use site::process_registry::{AppFigures, Process, ProcessRegistry};
use tokio_util::sync::CancellationToken;

/// The two latency targets, 50 ms and 300 ms, are among them, so that alerts need not interpolate.
pub const BUCKETS: [f64; 9] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1.0, 3.0, 10.0];

pub fn record_metrics() -> Result<Arc<PrometheusHandle>> {
    let handle = Arc::new(PrometheusBuilder::new().set_buckets(&BUCKETS)?.install_recorder()?);
    // Prometheus sees no rise in a series until it has seen the series.
    counter!("zaseki_app_bookings_total", "outcome" => "booked").increment(0);
    for outcome in ["sent", "retried", "dropped"] {
        crate::kafka::events_that_were(outcome).increment(0);
    }
    for (lane, reason) in Lane::ALL.into_iter().flat_map(|lane| Outcome::REFUSALS.map(|reason| (lane, reason))) {
        counter!("zaseki_app_refusals_total", "lane" => lane.name(), "reason" => reason.name()).increment(0);
    }
    // As they are for a site with one region and no Cassandra.
    gauge!("zaseki_link_regions_agree").set(1);
    gauge!("zaseki_link_replication_lag_seconds", "from" => "").set(0);
    gauge!("zaseki_link_follow_ups_waiting").set(0);

    let upkeep = handle.clone();
    // Samples pile up until this sorts them into buckets, whether or not anyone scrapes.
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            upkeep.run_upkeep();
        }
    });
    Ok(handle)
}

/// Keeps this process registered until it stops.
pub async fn stay_registered(
    processes: &ProcessRegistry,
    name: &str,
    figures: impl Fn() -> Option<AppFigures>,
    stop: &CancellationToken,
) {
    let (name, version, started_at) = (name.to_owned(), env!("CARGO_PKG_VERSION").to_owned(), Utc::now());
    let mut process = Process { name, version, started_at, seen_at: started_at, app: None };
    while !stop.is_cancelled() {
        (process.seen_at, process.app) = (Utc::now(), figures());
        let _ = processes.register(&process).await;
        stop.run_until_cancelled(tokio::time::sleep(ProcessRegistry::EVERY)).await;
    }
    let _ = processes.leave().await;
}
