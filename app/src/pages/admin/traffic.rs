//! Requests accepted and refused, to show whether honest people are being turned away.

use base::{
    hall_time::TimeZone,
    limits::{
        Lane,
        traffic::{Counts, Outcome, Report},
    },
    text,
};
use chrono::{DateTime, Utc};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::hall;

use crate::{
    components::{Heading, Plot, Table},
    request::{Fields, Reply, Visit, paths},
};

const SPANS: [(u16, &str); 3] = [(15, "15 minutes"), (60, "Hour"), (1440, "Day")];
const LANE_COLUMNS: &[&str] = &["Work", "Accepted", "Too fast", "Overloaded", "Not their turn", "Outage"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Period {
    minutes: String,
}

pub async fn page(_: paths::Traffic, visit: Visit, fields: Fields) -> Reply {
    let form: Period = fields.read()?;
    let span = SPANS.iter().map(|span| span.0).find(|span| span.to_string() == form.minutes).unwrap_or(60);
    let Report { minutes, callers } = visit.traffic().report(visit.actor()?, span).await?;
    let zone = hall::site_clock(visit.db()).await?;
    let sum = |lane: Option<Lane>, outcome: Outcome| {
        let counts = minutes.iter().flat_map(|(_, counts)| counts);
        let alike = counts.filter(|(kind, _)| kind.1 == outcome && lane.is_none_or(|lane| lane == kind.0));
        text::grouped(alike.map(|(_, count)| count).sum::<i64>())
    };

    visit.page("Traffic", || {
        let spans = SPANS.map(|(minutes, label)| {
            view! {
                <a href=format!("?minutes={minutes}") aria-current=(minutes == span).then_some("page")>
                    {label}
                </a>
            }
        });
        let lanes = Lane::ALL.map(|lane| {
            let outcomes = [Outcome::Accepted].into_iter().chain(Outcome::REFUSALS);
            let cells = outcomes
                .zip(&LANE_COLUMNS[1..])
                .map(|(outcome, label)| view! { <td data-label=*label>{sum(Some(lane), outcome)}</td> })
                .collect_view();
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
            let (name, advice) = reason(outcome);
            view! {
                <tr>
                    <td class="nowrap">
                        <strong>{name}</strong>
                    </td>
                    <td data-label="Requests">{sum(None, outcome)}</td>
                    <td data-label="Different callers">{text::grouped(callers.get(&outcome).copied().unwrap_or(0))}</td>
                    <td class="advice">{advice}</td>
                </tr>
            }
        });
        view! {
            <Heading
                title="Traffic"
                lead="Requests accepted and refused, by all apps together. Short links’ redirects are not counted."
            />
            <nav class="tabs" aria-label="Period">
                {spans}
            </nav>
            <div class="form">
                <section class="card form">
                    <h2>"By the minute"</h2>
                    {chart(&minutes, zone)}
                </section>
                <h2>"Why requests were refused"</h2>
                <Table label="Refusals" columns=&["Refused because", "Requests", "Different callers", "What it means"]>
                    {reasons}
                </Table>
                <h2>"By kind of work"</h2>
                <Table label="Requests" columns=LANE_COLUMNS>
                    {lanes}
                </Table>
            </div>
        }
    })
}

fn lane_name(lane: Lane) -> &'static str {
    match lane {
        Lane::Confirming => "Confirming",
        Lane::Holding => "Holding and cancelling",
        Lane::Browsing => "Browsing",
        Lane::Passwords => "Signing in and up",
        Lane::Shortening => "Making links",
        Lane::Staff => "Box office and door",
    }
}

fn reason(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::RateLimited => (
            "Too fast",
            "Many requests from a few callers are scripts. Many callers are honest people: tell your administrator.",
        ),
        Outcome::Overloaded => {
            ("Overloaded", "Honest people were asked to try again. Turn on a waiting room, or let fewer shop at once.")
        }
        Outcome::NotYourTurn => {
            ("Not their turn", "A program tried to pass the waiting room. People are sent to the queue instead.")
        }
        Outcome::Unavailable | Outcome::Accepted => ("Outage", "A part of the site was down. Tell your administrator."),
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
        let words = format!("{}: {accepted} accepted, {} refused", zone.at(*time).format("%H:%M"), all - accepted);
        format!(
            "<g><title>{words}</title>{}{}</g>",
            bar("accepted", accepted, accepted),
            bar("refused", all, all - accepted)
        )
    });
    let (marks, across): (String, _) = (bars.collect(), minutes.len() as i64);
    let time = |end: Option<&(DateTime<Utc>, Counts)>| {
        end.map(|(time, _)| zone.at(*time).format("%a %H:%M")).unwrap_or_default()
    };
    let captions = [time(minutes.first()), "Grey: accepted. Red, on top: refused.".to_owned(), time(minutes.last())];
    view! { <Plot across top label="Requests by the minute".to_owned() marks captions /> }.into_any()
}
