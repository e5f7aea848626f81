//! What's on, and a show with its dates.

pub mod list;
pub mod view;

use leptos::prelude::*;
use ticketing::programme::{Sale, Show, listing::Date};

use crate::components::Tone;

/// Shows have no pictures, so each gets one of a few backdrops, the same every time.
#[component]
fn Poster(show: Show, children: Children) -> impl IntoView {
    let backdrop = show.title.bytes().map(usize::from).sum::<usize>() % 6;
    view! { <div class=format!("poster poster-{backdrop}")>{children()}</div> }
}

/// How a date stands, in a word or two. Where it speaks for its show, `seats_left` is the show's.
fn standing(date: &Date, seats_left: Option<i64>) -> (Tone, String) {
    match (date.performance.sale(), seats_left) {
        (Sale::Open, _) if date.has_only_wheelchair_places => (Tone::Warn, "Wheelchair places only".to_owned()),
        (Sale::Open, _) if date.is_sold_out() => (Tone::Bad, "Sold out".to_owned()),
        (Sale::Open, None) => (Tone::Good, "On sale".to_owned()),
        (Sale::Open, Some(left)) => (Tone::Warn, format!("{} left", base::text::count(left, "seat"))),
        (Sale::OpensAt(time), _) => (Tone::Info, format!("Sale opens {}", time.format("%a %-d %b, %H:%M"))),
        (Sale::Paused, _) => (Tone::Info, "Sale paused".to_owned()),
        (Sale::Closed | Sale::Unpublished, _) => (Tone::Info, "Sale closed".to_owned()),
        (Sale::Cancelled, _) => (Tone::Bad, "Cancelled".to_owned()),
    }
}

fn from_price<'a>(dates: impl Iterator<Item = &'a Date>) -> Option<String> {
    let priced = dates.map(|date| &date.performance).filter(|performance| !performance.terms.prices.is_empty());
    let lowest = priced.map(|performance| performance.lowest_price()).min_by_key(|price| price.minor)?;
    Some(format!("From {lowest}"))
}
