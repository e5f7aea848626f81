//! The site's health at a glance, for those who have no Prometheus.

use base::{
    hall_time::TimeZone, health::Part, limits::traffic::Outcome, money::Money, msg, outbox::dead_letters, text,
};
use leptos::prelude::*;
use site::{
    process_registry::{Answered, Process},
    status,
    status::{Backlog, Cost},
};
use ticketing::halls::hall;

use crate::{
    components::{Badge, Heading, Notice, Table, Tone},
    request::{Fields, Reply, Search, Visit, WithParam, language, paths, t},
};

/// Mail is usually sent within a second.
const LATE_SECONDS: f64 = 120.0;
/// A night, and time for the backup to run.
const BACKUP_DUE_SECONDS: f64 = 26.0 * 3600.0;

pub async fn page(_: paths::Status, visit: Visit, fields: Fields) -> Reply {
    let Search { after, .. } = fields.read()?;
    let actor = visit.actor()?;
    let (backlog, cost) = (status::backlog(visit.db()).await?, status::cost(visit.db(), actor).await?);
    let letters = dead_letters::list(visit.db(), actor, after).await?;
    let (running, traffic) = (visit.processes().list().await?, visit.traffic().report(actor, 15).await?);
    let zone = hall::site_clock(visit.db()).await?;
    let cache_is_up = visit.health().is_up(Part::Cache);

    let counts = || traffic.minutes.iter().flat_map(|(_, counts)| counts);
    let refused: i64 = counts().filter(|(kind, _)| kind.1 != Outcome::Accepted).map(|(_, count)| count).sum();
    let requests: i64 = counts().map(|(_, count)| count).sum();
    let apps = running.iter().filter(|process| process.app.is_some()).count();
    let workers = running.len() - apps;

    // This page could not be drawn without database and kv.
    let parts = [
        (t!("part-apps"), true, t!("part-running", count = apps)),
        (
            t!("part-worker"),
            workers > 0,
            if workers > 0 { t!("part-running", count = workers) } else { t!("part-no-worker") },
        ),
        (t!("part-database"), backlog.replication_lag_seconds < 30.0 && !backlog.archiving_fails, database(backlog)),
        (t!("part-backup"), backlog.backup_age_seconds < BACKUP_DUE_SECONDS, backup(backlog)),
        (t!("part-kv"), true, t!("part-kv-holds")),
        (t!("part-cache"), cache_is_up, if cache_is_up { t!("short-links") } else { t!("part-cache-down") }),
        (t!("part-queue"), backlog.oldest_wait_seconds < LATE_SECONDS && backlog.dead_letters == 0, queue(backlog)),
    ];

    visit.page(t!("site-status"), move || {
        let ill = Vec::from_iter(parts.iter().filter(|(_, is_well, _)| !is_well).map(|(name, ..)| name.as_str()));
        let (tone, summary) = match ill.is_empty() {
            true => (Tone::Good, t!("status-all-well")),
            false => (Tone::Bad, t!("status-ill", parts = ill.join(&t!("part-separator")))),
        };
        let parts = parts.map(|(name, is_well, detail)| {
            let (tone, text) = if is_well { (Tone::Good, t!("part-well")) } else { (Tone::Bad, t!("part-ill")) };
            view! {
                <tr>
                    <td>
                        <strong>{name}</strong>
                        <small>{detail}</small>
                    </td>
                    <td>
                        <Badge tone text />
                    </td>
                </tr>
            }
        });
        let columns = [
            t!("status-process"),
            t!("traffic-requests"),
            t!("process-redirects"),
            t!("process-lookups"),
            t!("process-connections"),
            t!("process-live-maps"),
        ];
        view! {
            <Heading title=t!("site-status") />
            <Notice tone>{summary}</Notice>
            <div class="form">
                <Table label=t!("status-parts") columns=[t!("status-part"), t!("status-health")]>
                    {parts}
                </Table>
                <div class="card">
                    <dl class="figures plain roomy">
                        <div>
                            <dt>{t!("status-requests")}</dt>
                            <dd>{text::grouped(requests)}</dd>
                        </div>
                        <div>
                            <dt>
                                <a href=paths::Traffic.with_param("minutes", "15")>{t!("status-refused")}</a>
                            </dt>
                            <dd>{text::grouped(refused)}</dd>
                        </div>
                        <div>
                            <dt>{t!("status-bookings")}</dt>
                            <dd>{text::grouped(cost.bookings)}</dd>
                        </div>
                        <div>
                            <dt>{t!("status-cost")}</dt>
                            <dd>{per_booking(cost)}</dd>
                        </div>
                    </dl>
                    <p class="muted">{about(cost)}</p>
                </div>
                <h2>{t!("status-processes-heading")}</h2>
                <Table label=t!("status-processes") columns>
                    {running.into_iter().map(|each| process(each, zone)).collect_view()}
                </Table>
                <h2>{t!("unsent-mail")}</h2>
                {super::dead_letters::list(letters, zone)}
            </div>
        }
    })
}

fn database(backlog: Backlog) -> String {
    let standbys = match backlog.standbys {
        0 => msg!("database-no-standby"),
        count => msg!("database-standbys", count, seconds = format!("{:.1}", backlog.replication_lag_seconds)),
    };
    let archiving = backlog.archiving_fails.then(|| msg!("database-archiving-fails"));
    let locks = msg!("database-lock-waits", count = backlog.lock_waits);
    language::current().sentences([archiving, Some(standbys), Some(locks)])
}

fn backup(backlog: Backlog) -> String {
    match backlog.has_backup {
        true => t!("backup-age", hours = (backlog.backup_age_seconds / 3600.0) as i64),
        false => t!("backup-none"),
    }
}

fn queue(Backlog { depth, oldest_wait_seconds, deferred, dead_letters, .. }: Backlog) -> String {
    t!(
        "queue-backlog",
        waiting = depth - deferred,
        seconds = oldest_wait_seconds.round() as i64,
        deferred,
        dead_letters
    )
}

/// Not a `Money`, which has no fractions of a yen.
fn per_booking(cost: Cost) -> String {
    let Some((Money { currency, .. }, each)) = cost.monthly.zip(cost.per_booking()) else { return "–".to_owned() };
    t!("money", currency = currency.code(), symbol = currency.symbol(), figure = format!("{each:.2}"))
}

fn about(cost: Cost) -> String {
    cost.monthly.map_or_else(|| t!("status-cost-unknown"), |monthly| t!("status-cost-source", monthly))
}

fn process(Process { name, version, started_at, app, .. }: Process, zone: TimeZone) -> AnyView {
    let share = |part: u64, all: u64| format!("{:.1}%", 100.0 * part as f64 / all.max(1) as f64);
    let answered = move |Answered { all, slow, failed }, label: String, milliseconds: u32| {
        let shares = t!("process-shares", slow = share(slow, all), milliseconds, failed = share(failed, all));
        view! { <td data-label=label>{text::grouped(all)}<small>{shares}</small></td> }
    };
    let figures = match app {
        None => view! { <td colspan="5">{t!("process-worker")}</td> }.into_any(),
        Some(app) => {
            let [memory, cache, database] = app.lookups.map(|count| share(count, app.lookups.iter().sum()));
            view! {
                {answered(app.requests, t!("traffic-requests"), 300)}
                {answered(app.redirects, t!("process-redirects"), 50)}
                <td data-label=t!("process-lookups")>
                    {t!("process-in-memory", memory)}<small>{t!("process-elsewhere", cache, database)}</small>
                </td>
                <td class="nowrap" data-label=t!("process-connections")>
                    {t!("process-busy", busy = app.busy_connections, most = app.most_connections)}
                </td>
                <td data-label=t!("process-live-maps")>{text::grouped(app.live_maps)}</td>
            }
            .into_any()
        }
    };
    let since = t!("process-since", version, time = zone.at(started_at).without_year());
    view! {
        <tr>
            <td class="nowrap">
                <strong lang="en">{name}</strong>
                <small>{since}</small>
            </td>
            {figures}
        </tr>
    }
    .into_any()
}
