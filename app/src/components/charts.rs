//! Charts, drawn on the server as SVG.

use base::text;
use chrono::{NaiveDate, TimeDelta};
use leptos::prelude::*;
use ticketing::reports::Tally;

/// The hall as one bar: booked, held, blocked, free.
#[component]
pub fn TallyBar(tally: Tally) -> impl IntoView {
    let mut start = 0;
    let parts = [("booked", tally.booked), ("held", tally.held), ("blocked", tally.blocked)].map(|(class, seats)| {
        start += seats;
        view! { <rect class=class x=start - seats width=seats height="1" /> }
    });
    view! {
        <svg
            class="tally-bar"
            viewBox=format!("0 0 {} 1", tally.total().max(1))
            preserveAspectRatio="none"
            aria-hidden="true"
        >
            {parts}
        </svg>
    }
}

/// Names with their counts, the first being the largest.
#[component]
pub fn Ranking(title: &'static str, rows: Vec<(String, i64)>) -> impl IntoView {
    let most = rows.first().map_or(1, |(_, count)| *count);
    let rows = rows.into_iter().map(|(name, count)| {
        let tally = Tally { booked: count, free: most - count, ..Tally::default() };
        view! {
            <li>
                <span>{name}</span>
                <b>{text::grouped(count)}</b>
                <TallyBar tally />
            </li>
        }
    });
    view! {
        <div class="ranking">
            <h3>{title}</h3>
            <ul>{rows.collect_view()}</ul>
        </div>
    }
}

/// Each day's count as a bar, up to `until`, and perhaps their running total as a line.
#[component]
pub fn DailyChart(
    by_day: Vec<(NaiveDate, i64)>,
    until: NaiveDate,
    noun: &'static str,
    #[prop(optional)] running_total: bool,
) -> impl IntoView {
    let until = by_day.last().map_or(until, |&(day, _)| day.max(until));
    let from = by_day.first().map_or(until, |&(day, _)| day).min(until - TimeDelta::days(13));
    let (days, total) = ((until - from).num_days() + 1, by_day.iter().map(|(_, count)| count).sum::<i64>());

    let top = if running_total { total } else { by_day.iter().map(|(_, count)| *count).max().unwrap_or(0) };

    let (mut line, mut so_far) = (format!("M0 {top}"), 0);
    let bars = by_day.into_iter().map(|(day, count)| {
        let x = (day - from).num_days();
        line += &format!("H{x}");
        so_far += count;
        line += &format!("L{} {}", x + 1, top - so_far);
        let words = format!("{}: {}", day.format("%a %-d %b"), text::count(count, noun));
        format!(r#"<rect x="{x}.15" width="0.7" y="{}" height="{count}"><title>{words}</title></rect>"#, top - count)
    });
    let bars: String = bars.collect();
    let line = if running_total { format!(r#"<path d="{line}H{days}"/>"#) } else { String::new() };
    let [from, until] = [from, until].map(|day| day.format("%a %-d %b").to_string());
    let label = format!("{} from {from} to {until}", text::count(total, noun));
    let note = if running_total { "Bars: each day. Line: in all." } else { "Each day" };
    view! { <Plot across=days top label marks=format!("{bars}{line}") captions=[from, note.to_owned(), until] /> }
}

/// `marks` is SVG of our own, in a box `across` wide whose top edge stands for `top`.
#[component]
pub fn Plot(across: i64, top: i64, label: String, marks: String, captions: [String; 3]) -> impl IntoView {
    view! {
        <figure class="chart">
            <p class="chart-scale">
                <span>{text::grouped(top)}</span>
                <span>"0"</span>
            </p>
            <svg
                viewBox=format!("0 0 {across} {}", top.max(1))
                preserveAspectRatio="none"
                role="img"
                aria-label=label
                inner_html=marks
            ></svg>
            <figcaption>{captions.map(|caption| view! { <span>{caption}</span> })}</figcaption>
        </figure>
    }
}
