//! Charts, drawn on the server as SVG.

use std::ops::RangeInclusive;

use base::{hall_time, money::Currency, text};
use chrono::{NaiveDate, TimeDelta};
use leptos::prelude::*;
use ticketing::reports::Tally;

use crate::request::{say, t};

/// The hall as one bar: booked, allocated, held, blocked, free.
#[component]
pub fn TallyBar(tally: Tally) -> impl IntoView {
    let mut start = 0;
    let Tally { booked, allocated, held, blocked, .. } = tally;
    let parts = [("booked", booked), ("allocated", allocated), ("held", held), ("blocked", blocked)];
    let parts = parts.map(|(class, seats)| {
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
pub fn Ranking(#[prop(into)] title: String, rows: Vec<(String, i64)>) -> impl IntoView {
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
    /// Words a number of whatever is counted.
    count: fn(i64) -> String,
    #[prop(optional)] running_total: bool,
) -> impl IntoView {
    let until = by_day.last().map_or(until, |&(day, _)| day.max(until));
    let from = by_day.first().map_or(until, |&(day, _)| day).min(until - TimeDelta::days(13));
    let (days, total) = ((until - from).num_days() + 1, by_day.iter().map(|(_, count)| count).sum::<i64>());

    let top = if running_total { total } else { by_day.iter().map(|(_, count)| *count).max().unwrap_or(0) };

    let (mut line, mut so_far) = (format!("M0 {top}"), 0);
    let bars = by_day.into_iter().map(|(day, height)| {
        let x = (day - from).num_days();
        line += &format!("H{x}");
        so_far += height;
        line += &format!("L{} {}", x + 1, top - so_far);
        view! {
            <rect x=format!("{x}.15") width="0.7" y=top - height height=height>
                <title>{t!("chart-bar", day = hall_time::day(day), amount = count(height))}</title>
            </rect>
        }
    });
    let bars = bars.collect_view();
    let marks = (bars, running_total.then(|| view! { <path d=format!("{line}H{days}") /> })).to_html();
    let [from, until] = [from, until].map(|day| say(hall_time::day(day)));
    let label = t!("chart-label", amount = count(total), from, until);
    let note = if running_total { t!("chart-days-and-total") } else { t!("chart-each-day") };
    view! { <Plot across=days top label marks captions=[from, note, until] /> }
}

/// Each day's amount as a bar, which hangs below the line if it is negative.
#[component]
pub fn MoneyChart(by_day: Vec<(NaiveDate, i64)>, days: RangeInclusive<NaiveDate>, currency: Currency) -> impl IntoView {
    let (from, until) = days.into_inner();
    let across = (until - from).num_days() + 1;
    let amounts = || by_day.iter().map(|(_, amount)| *amount);
    let (high, low) = (amounts().fold(0, i64::max), amounts().fold(0, i64::min));
    let total = currency.amount(amounts().sum());

    // In thousandths of the height, since a browser draws very large coordinates badly.
    let top = 1000;
    let y = |amount: i64| (high - amount) * top / (high - low).max(1);
    let bars = by_day.iter().map(|&(day, amount)| {
        let (upper, lower) = (y(amount.max(0)), y(amount.min(0)));
        view! {
            <rect x=format!("{}.15", (day - from).num_days()) width="0.7" y=upper height=lower - upper>
                <title>{t!("chart-bar", day = hall_time::day(day), amount = currency.amount(amount))}</title>
            </rect>
        }
    });
    let zero = (low < 0).then(|| view! { <path class="zero" d=format!("M0 {}H{across}", y(0)) /> });
    let marks = (bars.collect_view(), zero).to_html();
    let [from, until] = [from, until].map(|day| say(hall_time::day(day)));
    let label = t!("chart-label", amount = total, from, until);
    let scale = [high, low].map(|amount| say(currency.amount(amount)));
    view! { <Plot across top scale label marks captions=[from, t!("chart-each-days-total"), until] /> }
}

/// `marks` is SVG of our own, in a box `across` wide whose top edge stands for `top`.
#[component]
pub fn Plot(
    across: i64,
    top: i64,
    /// What the upper and the lower edge stand for, if not `top` and 0.
    #[prop(optional)]
    scale: Option<[String; 2]>,
    label: String,
    marks: String,
    captions: [String; 3],
) -> impl IntoView {
    let [upper, lower] = scale.unwrap_or_else(|| [top, 0].map(text::grouped));
    view! {
        <figure class="chart">
            <p class="chart-scale">
                <span>{upper}</span>
                <span>{lower}</span>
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
