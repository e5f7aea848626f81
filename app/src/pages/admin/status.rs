//! The site's health at a glance, for those who have no Prometheus.

use base::{hall_time::TimeZone, health::Part, limits::traffic::Outcome, outbox::dead_letters, text};
use leptos::prelude::*;
use site::{
    process_registry::{Answered, Process},
    status,
    status::{Backlog, Cost},
};
use ticketing::halls::hall;

use crate::{
    components::{Badge, Heading, Notice, Table, Tone},
    request::{Fields, Reply, Search, Visit, WithParam, paths},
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
        ("apps", true, format!("{apps} running")),
        (
            "worker",
            workers > 0,
            if workers > 0 { format!("{workers} running") } else { "None is running, so no mail is sent".to_owned() },
        ),
        ("database", backlog.replication_lag_seconds < 30.0 && !backlog.archiving_fails, database(backlog)),
        ("backup", backlog.backup_age_seconds < BACKUP_DUE_SECONDS, backup(backlog)),
        ("kv", true, "Sessions, limits and the queue".to_owned()),
        (
            "cache",
            cache_is_up,
            if cache_is_up { "Short links" } else { "Down. Short links use the database" }.to_owned(),
        ),
        ("queue", backlog.oldest_wait_seconds < LATE_SECONDS && backlog.dead_letters == 0, queue(backlog)),
    ];

    visit.page("Status", move || {
        let summary =
            match parts.iter().filter(|(_, is_well, _)| !is_well).map(|(name, ..)| *name).collect::<Vec<_>>() {
                ill if ill.is_empty() => view! { <Notice tone=Tone::Good>"All is well."</Notice> }.into_any(),
                ill => view! { <Notice tone=Tone::Bad>{format!("Needs attention: {}.", ill.join(", "))}</Notice> }
                    .into_any(),
            };
        let parts = parts.map(|(name, is_well, detail)| {
            let (tone, text) = if is_well { (Tone::Good, "Well") } else { (Tone::Bad, "Needs attention") };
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
        view! {
            <Heading title="Status" />
            {summary}
            <div class="form">
                <Table label="Parts" columns=&["Part", "Health"]>
                    {parts}
                </Table>
                <div class="card">
                    <dl class="figures plain roomy">
                        <div>
                            <dt>"Requests, 15 minutes"</dt>
                            <dd>{text::grouped(requests)}</dd>
                        </div>
                        <div>
                            <dt>
                                <a href=paths::Traffic.with_param("minutes", "15")>"Refused"</a>
                            </dt>
                            <dd>{text::grouped(refused)}</dd>
                        </div>
                        <div>
                            <dt>"Bookings, 30 days"</dt>
                            <dd>{text::grouped(cost.bookings)}</dd>
                        </div>
                        <div>
                            <dt>"Cost per booking"</dt>
                            <dd>{per_booking(cost)}</dd>
                        </div>
                    </dl>
                    <p class="muted">{about(cost)}</p>
                </div>
                <h2>"Processes, since each started"</h2>
                <Table
                    label="Processes"
                    columns=&["Process", "Requests", "Redirects", "Links found in", "Connections", "Live maps"]
                >
                    {running.into_iter().map(|each| process(each, zone)).collect_view()}
                </Table>
                <h2>"Unsent mail"</h2>
                {super::dead_letters::list(letters, zone)}
            </div>
        }
    })
}

fn database(backlog: Backlog) -> String {
    let standbys = match backlog.standbys {
        0 => "No standby".to_owned(),
        count => format!("Standbys: {count}, {:.1} s behind", backlog.replication_lag_seconds),
    };
    let archiving = if backlog.archiving_fails { "Archiving its log fails. " } else { "" };
    format!("{archiving}{standbys}. {} waiting for a lock", text::count(backlog.lock_waits, "connection"))
}

fn backup(backlog: Backlog) -> String {
    match (backlog.has_backup, (backlog.backup_age_seconds / 3600.0) as i64) {
        (false, _) => "None has been taken".to_owned(),
        (true, 0) => "The last was taken within the hour".to_owned(),
        (true, hours) => format!("The last was taken {} ago", text::count(hours, "hour")),
    }
}

fn queue(Backlog { depth, oldest_wait_seconds, deferred, dead_letters, .. }: Backlog) -> String {
    let oldest = if depth > deferred { format!(", the oldest for {oldest_wait_seconds:.0} s") } else { String::new() };
    let (waiting, deferred) = (text::count(depth - deferred, "job"), text::grouped(deferred));
    format!("{waiting} waiting{oldest}, {deferred} to be tried later, {} given up on", text::grouped(dead_letters))
}

fn per_booking(cost: Cost) -> String {
    let figure = cost.monthly.zip(cost.per_booking());
    figure.map_or("–".to_owned(), |(monthly, each)| format!("{}{each:.2}", monthly.currency.symbol()))
}

fn about(cost: Cost) -> String {
    match cost.monthly {
        Some(monthly) => format!("From a monthly cost of {monthly}, which an admin can change under Settings."),
        None => "To see the cost per booking, an admin enters the monthly cost under Settings.".to_owned(),
    }
}

fn process(Process { name, version, started_at, app, .. }: Process, zone: TimeZone) -> AnyView {
    let share = |part: u64, all: u64| format!("{:.1}%", 100.0 * part as f64 / all.max(1) as f64);
    let answered = move |Answered { all, slow, failed }, label: &'static str, target: &str| {
        let shares = format!("{} over {target}, {} failed", share(slow, all), share(failed, all));
        view! { <td data-label=label>{text::grouped(all)}<small>{shares}</small></td> }
    };
    let vitals = match app {
        None => view! { <td colspan="5">"Sends mail, and does the other jobs"</td> }.into_any(),
        Some(app) => {
            let [l1, l2, database] = app.lookups.map(|count| share(count, app.lookups.iter().sum()));
            view! {
                {answered(app.requests, "Requests", "300 ms")}
                {answered(app.redirects, "Redirects", "50 ms")}
                <td data-label="Links found in">
                    {format!("memory {l1}")}<small>{format!("cache {l2}, database {database}")}</small>
                </td>
                <td class="nowrap" data-label="Connections">
                    {format!("{} of {} busy", app.busy_connections, app.most_connections)}
                </td>
                <td data-label="Live maps">{text::grouped(app.live_maps)}</td>
            }
            .into_any()
        }
    };
    let since = format!("{version}, since {}", zone.at(started_at).format("%a %-d %b, %H:%M"));
    view! {
        <tr>
            <td class="nowrap">
                <strong>{name}</strong>
                <small>{since}</small>
            </td>
            {vitals}
        </tr>
    }
    .into_any()
}
