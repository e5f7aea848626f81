//! What's on, and a show with its dates.

mod calendar;
mod dates;
pub mod embed;
mod event_data;
pub mod list;
pub mod view;
mod way_in;

use base::{hall_time::HallTime, picture::Size};
use leptos::prelude::*;
use ticketing::programme::{Sale, Show, listing::Date};

use crate::{
    components::{Image, Tone},
    request::{say, t},
};

/// A flyer has words up to its edges, so a picture is never cropped: a blurred copy fills the rest of its frame. A show
/// without one gets its title on one of a few backdrops, the same every time.
fn poster(show: &Show, size: Size) -> AnyView {
    let Some(picture) = show.picture.clone() else {
        let backdrop = show.title.text.bytes().map(usize::from).sum::<usize>() % 6;
        return view! { <div class=format!("poster poster-{backdrop}") data-title=say(&show.title)></div> }.into_any();
    };
    let is_in_a_list = size == Size::Small;
    let alt = if is_in_a_list { String::new() } else { t!("picture-of", title = show.title) };
    view! {
        <div class="artwork">
            <Image picture=picture.clone() size class="artwork-glow" lazy=is_in_a_list />
            <Image picture size alt lazy=is_in_a_list />
        </div>
    }
    .into_any()
}

/// From the first day of these dates to the last.
fn run(dates: &[&Date]) -> Option<String> {
    let (first, last) = (dates.first()?.performance.starts_at, dates.last()?.performance.starts_at);
    let year = first.format("%Y");
    Some(if first.date() == last.date() {
        say(first.date())
    } else if year == last.format("%Y") {
        t!("show-run", from = first.day(), to = last.day(), year)
    } else {
        t!("show-run-into-another-year", from = first.date(), to = last.date())
    })
}

/// A line of a cast list is a name, or a part and a name with a colon between them.
fn credit(line: &str) -> (Option<&str>, &str) {
    let split = line.split_once('：').or_else(|| line.split_once(": "));
    split.map_or((None, line), |(part, name)| (Some(part.trim()), name.trim()))
}

fn going_ahead(dates: &[Date]) -> Vec<&Date> {
    dates.iter().filter(|date| date.performance.status.is_going_ahead()).collect()
}

/// Each once, in the order of the dates.
fn halls<'a>(dates: impl IntoIterator<Item = &'a Date>) -> Vec<String> {
    distinct(dates.into_iter().map(|date| date.performance.hall.name.clone()))
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

/// How a date stands, in a word or two. Where it speaks for its show, `seats_left` is the show's.
fn availability(date: &Date, seats_left: Option<i64>) -> (Tone, String) {
    match (date.performance.sale(), seats_left) {
        (Sale::Open, _) if date.has_only_wheelchair_places => (Tone::Warn, t!("standing-wheelchair-only")),
        (Sale::Open, _) if date.is_sold_out() => (Tone::Bad, t!("standing-sold-out")),
        (Sale::Open, None) => (Tone::Good, t!("standing-on-sale")),
        (Sale::Open, Some(left)) => (Tone::Warn, t!("standing-seats-left", count = left)),
        (Sale::OpensAt(time), _) if date.is_in_presale => {
            (Tone::Info, t!("standing-presale", time = time.without_year()))
        }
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
