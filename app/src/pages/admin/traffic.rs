//! Requests accepted and refused, to show whether honest people are being turned away.

use base::{
    hall_time::TimeZone,
    limits::{
        Lane,
        traffic::{Counts, Outcome, Report},
    },
    msg, text,
};
use chrono::{DateTime, Datelike, Utc};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::hall;

use crate::{
    components::{Heading, Plot, Table},
    request::{Fields, Reply, Visit, paths, say, t},
};

/// In minutes.
const SPANS: [u16; 3] = [15, 60, 1440];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Period {
    minutes: String,
}

pub async fn page(_: paths::Traffic, visit: Visit, fields: Fields) -> Reply {
    let form: Period = fields.read()?;
    let span = SPANS.into_iter().find(|span| span.to_string() == form.minutes).unwrap_or(60);
    let Report { minutes, callers } = visit.traffic().report(visit.actor()?, span).await?;
    let zone = hall::site_clock(visit.db()).await?;
    let sum = |lane: Option<Lane>, outcome: Outcome| {
        let counts = minutes.iter().flat_map(|(_, counts)| counts);
        let alike = counts.filter(|(kind, _)| kind.1 == outcome && lane.is_none_or(|lane| lane == kind.0));
        text::grouped(alike.map(|(_, count)| count).sum::<i64>())
    };

    visit.page(t!("traffic"), || {
        let spans = SPANS.map(|minutes| {
            view! {
                <a href=format!("?minutes={minutes}") aria-current=(minutes == span).then_some("page")>
                    {t!("traffic-span", minutes)}
                </a>
            }
        });
        let lanes = Lane::ALL.map(|lane| {
            let cells = Outcome::ALL
                .map(|outcome| view! { <td data-label=outcome_name(outcome)>{sum(Some(lane), outcome)}</td> });
            view! {
                <tr>
                    <td>
                        <strong>{lane_name(lane)}</strong>
                    </td>
                    {cells}
                </tr>
            }
        });
        let reasons = Outcome::REFUSALS.map(|outcome| {
            let callers = text::grouped(callers.get(&outcome).copied().unwrap_or(0));
            view! {
                <tr>
                    <td class="nowrap">
                        <strong>{outcome_name(outcome)}</strong>
                    </td>
                    <td data-label=t!("traffic-requests")>{sum(None, outcome)}</td>
                    <td data-label=t!("traffic-callers")>{callers}</td>
                    <td class="advice">{advice(outcome)}</td>
                </tr>
            }
        });
        let reason_columns =
            [t!("traffic-refused-because"), t!("traffic-requests"), t!("traffic-callers"), t!("traffic-meaning")];
        let lane_columns = Vec::from_iter([t!("traffic-work")].into_iter().chain(Outcome::ALL.map(outcome_name)));
        view! {
            <Heading title=t!("traffic") lead=t!("traffic-lead") />
            <nav class="tabs" aria-label=t!("traffic-period")>
                {spans}
            </nav>
            <div class="form">
                <section class="card form">
                    <h2>{t!("traffic-by-minute")}</h2>
                    {chart(&minutes, zone)}
                </section>
                <h2>{t!("traffic-why-refused")}</h2>
                <Table label=t!("traffic-refusals") columns=reason_columns>
                    {reasons}
                </Table>
                <h2>{t!("traffic-by-work")}</h2>
                <Table label=t!("traffic-requests") columns=lane_columns>
                    {lanes}
                </Table>
            </div>
        }
    })
}

fn lane_name(lane: Lane) -> String {
    match lane {
        Lane::Confirming => t!("lane-confirming"),
        Lane::Holding => t!("lane-holding"),
        Lane::Browsing => t!("lane-browsing"),
        Lane::Passwords => t!("lane-passwords"),
        Lane::Shortening => t!("lane-shortening"),
        Lane::Staff => t!("lane-staff"),
    }
}

fn outcome_name(outcome: Outcome) -> String {
    match outcome {
        Outcome::Accepted => t!("traffic-accepted"),
        Outcome::RateLimited => t!("traffic-too-fast"),
        Outcome::Overloaded => t!("traffic-overloaded"),
        Outcome::NotYourTurn => t!("traffic-not-their-turn"),
        Outcome::Unavailable => t!("traffic-outage"),
    }
}

fn advice(outcome: Outcome) -> String {
    match outcome {
        Outcome::RateLimited => t!("traffic-too-fast-advice"),
        Outcome::Overloaded => t!("traffic-overloaded-advice"),
        Outcome::NotYourTurn => t!("traffic-not-their-turn-advice"),
        Outcome::Unavailable | Outcome::Accepted => t!("traffic-outage-advice"),
    }
}

/// A bar a minute: the accepted requests, and the refused on top of them.
fn chart(minutes: &[(DateTime<Utc>, Counts)], zone: TimeZone) -> AnyView {
    let split = |counts: &Counts| {
        let accepted: i64 = counts.iter().filter(|(kind, _)| kind.1 == Outcome::Accepted).map(|(_, count)| count).sum();
        (accepted, counts.values().sum::<i64>())
    };
    let top = minutes.iter().map(|(_, counts)| split(counts).1).max().unwrap_or(0).max(1);
    let bars = minutes.iter().enumerate().filter(|(_, (_, counts))| !counts.is_empty()).map(|(x, (time, counts))| {
        let (accepted, all) = split(counts);
        let bar = |class, from: i64, height: i64| {
            format!(r#"<rect class="{class}" x="{x}.1" width="0.8" y="{}" height="{height}"/>"#, top - from)
        };
        let words = t!("traffic-minute", clock = zone.at(*time).clock(), accepted, refused = all - accepted);
        format!(
            "<g><title>{words}</title>{}{}</g>",
            bar("accepted", accepted, accepted),
            bar("refused", all, all - accepted)
        )
    });
    let (marks, across): (String, _) = (bars.collect(), minutes.len() as i64);
    let time = |end: Option<&(DateTime<Utc>, Counts)>| {
        let time = end.map(|(time, _)| zone.at(*time));
        say(time.map(|time| {
            msg!("traffic-time", weekday = time.local().weekday().number_from_monday(), clock = time.clock())
        }))
    };
    let captions = [time(minutes.first()), t!("traffic-legend"), time(minutes.last())];
    view! { <Plot across top label=t!("traffic-chart") marks captions /> }.into_any()
}
