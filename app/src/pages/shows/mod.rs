//! What's on, and a show with its dates.

pub mod list;
pub mod view;

use base::hall_time::HallTime;
use leptos::prelude::*;
use ticketing::programme::{Sale, Show, listing::Date};

use crate::{components::Tone, request::t};

/// Shows have no pictures, so each gets one of a few backdrops, the same every time.
#[component]
fn Poster(show: Show, children: Children) -> impl IntoView {
    let backdrop = show.title.text.bytes().map(usize::from).sum::<usize>() % 6;
    view! { <div class=format!("poster poster-{backdrop}")>{children()}</div> }
}

/// How a date stands, in a word or two. Where it speaks for its show, `seats_left` is the show's.
fn standing(date: &Date, seats_left: Option<i64>) -> (Tone, String) {
    match (date.performance.sale(), seats_left) {
        (Sale::Open, _) if date.has_only_wheelchair_places => (Tone::Warn, t!("standing-wheelchair-only")),
        (Sale::Open, _) if date.is_sold_out() => (Tone::Bad, t!("standing-sold-out")),
        (Sale::Open, None) => (Tone::Good, t!("standing-on-sale")),
        (Sale::Open, Some(left)) => (Tone::Warn, t!("standing-seats-left", count = left)),
        (Sale::OpensAt(time), _) => (Tone::Info, t!("standing-opens", time = time.without_year())),
        (Sale::ByLottery(_), _) => (Tone::Info, t!("standing-lottery")),
        (Sale::Paused, _) => (Tone::Info, t!("standing-paused")),
        (Sale::Closed | Sale::Unpublished, _) => (Tone::Info, t!("standing-closed")),
        (Sale::Postponed, _) => (Tone::Warn, t!("standing-postponed")),
        (Sale::Cancelled, _) => (Tone::Bad, t!("standing-cancelled")),
    }
}

/// What a `Leaf` beside it leaves unsaid.
pub(super) fn weekday_and_clock(time: HallTime) -> String {
    t!("show-weekday-and-clock", weekday = time.weekday(), clock = time.clock())
}

fn from_price<'a>(dates: impl Iterator<Item = &'a Date>) -> Option<String> {
    let priced = dates.map(|date| &date.performance).filter(|performance| !performance.terms.prices.is_empty());
    let prices = priced.map(|performance| {
        let bare = performance.lowest_price();
        (performance.total_with_fees([bare]), bare)
    });
    let (lowest, bare) = prices.min_by_key(|(price, _)| price.minor)?;
    Some(if lowest == bare { t!("show-price-from", lowest) } else { t!("show-price-from-with-fees", lowest) })
}
