//! What a load balancer and Prometheus ask. These routes are outside admission control: a busy app
//! is a healthy one.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use app::{problem::Problem, request::AppState};
use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
    routing::{MethodRouter, get},
};
use base::{Error, health::Part};
use links::store::Reach;
use metrics::{counter, gauge};
use metrics_exporter_prometheus::PrometheusHandle;
use site::{process_registry::AppFigures, status};
use tokio_util::sync::CancellationToken;

use super::requests::{REDIRECTS, REQUESTS};
use crate::live::Feeds;

const OUT_OF_TOUCH: Duration = Duration::from_secs(5);

pub fn routes() -> [(&'static str, MethodRouter<AppState>); 4] {
    [
        ("/healthz", get(async || "alive")),
        ("/readyz", get(ready)),
        ("/readyz/links", get(ready_for_links)),
        ("/metrics", get(scrape)),
    ]
}

/// Every app shares a part's outage. If that made them all unready, lb would drop the links and
/// pages that still work. So only stopping does, and the body says what is down.
async fn ready(State(app): State<AppState>, Extension(stop): Extension<CancellationToken>) -> impl IntoResponse {
    let parts = parts_of(&app).map(|part| (part.name(), up_or_down(app.health.is_up(part))));
    (
        if stop.is_cancelled() { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK },
        Json(BTreeMap::from_iter(parts)),
    )
}

/// For a balancer between regions. One that cannot read its own store is to be left. One that is only cut off from
/// the others is not, or a cut would take all of them out.
async fn ready_for_links(
    State(app): State<AppState>,
    Extension(stop): Extension<CancellationToken>,
) -> impl IntoResponse {
    let [store, others] = Reach::BOTH.map(|reach| app.links.resolver.lag(reach) < OUT_OF_TOUCH);
    let others = app.links.stores.has_other_regions().then_some(("other_regions", up_or_down(others)));
    let status = if store && !stop.is_cancelled() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(BTreeMap::from_iter([("store", up_or_down(store))].into_iter().chain(others))))
}

fn parts_of(app: &AppState) -> impl Iterator<Item = Part> {
    Part::ALL.into_iter().filter(|part| *part != Part::Database || app.links.has_database())
}

fn up_or_down(is_up: bool) -> &'static str {
    if is_up { "up" } else { "down" }
}

pub fn figures(app: &AppState, feeds: &Feeds) -> AppFigures {
    AppFigures {
        requests: REQUESTS.read(),
        redirects: REDIRECTS.read(),
        lookups: app.links.resolver.lookups(),
        busy_connections: app.db.size().saturating_sub(app.db.num_idle() as u32),
        most_connections: app.db.options().get_max_connections(),
        live_maps: feeds.viewers(),
    }
}

async fn scrape(
    State(app): State<AppState>,
    Extension(feeds): Extension<Arc<Feeds>>,
    Extension(metrics): Extension<Arc<PrometheusHandle>>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Problem> {
    // Whatever came through a proxy came from outside, however that proxy is set up.
    if headers.contains_key("x-forwarded-for") || headers.contains_key(header::FORWARDED) {
        return Err(Error::NotFound("page").into());
    }
    let figures = figures(&app, &feeds);
    gauge!("zaseki_app_live_maps").set(figures.live_maps as f64);
    gauge!("zaseki_database_connections", "state" => "busy").set(figures.busy_connections);
    gauge!("zaseki_database_connections", "state" => "idle").set(app.db.num_idle() as f64);
    for (level, count) in ["l1", "l2", "database"].into_iter().zip(figures.lookups) {
        counter!("zaseki_cache_lookups_total", "level" => level).absolute(count);
    }
    for part in parts_of(&app) {
        gauge!(format!("zaseki_{}_up", part.name())).set(u8::from(app.health.is_up(part)));
    }
    gauge!("zaseki_link_store_up").set(u8::from(app.links.resolver.lag(Reach::ThisRegion) < OUT_OF_TOUCH));
    // While a part does not answer, its gauges keep their last values.
    if app.links.has_database() {
        let _ =
            tokio::time::timeout(Duration::from_secs(2), futures::future::join(read_backlog(&app), call_roll(&app)))
                .await;
    }
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], metrics.render()))
}

async fn read_backlog(app: &AppState) -> base::Result<()> {
    let backlog = app.health.relying_on(Part::Database, status::backlog(&app.db)).await??;
    gauge!("zaseki_database_lock_waits").set(backlog.lock_waits as f64);
    gauge!("zaseki_database_standbys").set(backlog.standbys as f64);
    gauge!("zaseki_database_replication_lag_seconds").set(backlog.replication_lag_seconds);
    gauge!("zaseki_database_archiving_fails").set(u8::from(backlog.archiving_fails));
    gauge!("zaseki_backup_age_seconds").set(backlog.backup_age_seconds);
    gauge!("zaseki_money_concerns").set(backlog.money_concerns as f64);
    gauge!("zaseki_money_refund_wait_seconds").set(backlog.refund_wait_seconds);
    gauge!("zaseki_money_comparison_age_seconds").set(backlog.comparison_age_seconds);
    gauge!("zaseki_queue_deferred").set(backlog.deferred as f64);
    gauge!("zaseki_queue_depth").set(backlog.depth as f64);
    gauge!("zaseki_queue_oldest_wait_seconds").set(backlog.oldest_wait_seconds);
    gauge!("zaseki_queue_dead_letters").set(backlog.dead_letters as f64);
    gauge!("zaseki_link_screening_delay_seconds").set(links::web_risk::delay_seconds(&app.db).await?);
    if let Some(cassandra) = app.links.stores.moved_to() {
        gauge!("zaseki_link_follow_ups_waiting").set(cassandra.follow_ups_waiting(&app.db).await? as f64);
    }
    Ok(())
}

async fn call_roll(app: &AppState) -> base::Result<()> {
    let running = app.health.relying_on(Part::Kv, app.processes.list()).await??;
    gauge!("zaseki_worker_up").set(u8::from(running.iter().any(|process| process.app.is_none())));
    Ok(())
}
