//! A show's dates: a calendar, and under it a list with all that is said of each.

use leptos::prelude::*;
use ticketing::programme::{Sale, listing::Date};

use super::{calendar, from_price, standing, weekday_and_clock};
use crate::{
    components::{Badge, Leaf, billing},
    request::{Via, paths, say, t},
};

/// A longer list is folded, or it would push the show's description out of reach.
const UNFOLDED: usize = 4;

pub fn view(dates: &[Date], via: Via) -> AnyView {
    let is_short = dates.len() <= UNFOLDED;
    view! {
        {calendar::view(dates, via)}
        <details class="date-list" open=is_short>
            <summary>{t!("show-dates-in-detail")}</summary>
            <ul class="dates">{dates.iter().map(|date| row(date, via)).collect_view()}</ul>
        </details>
    }
    .into_any()
}

/// Where a date leads.
pub struct WayIn {
    pub href: String,
    pub action: String,
    /// There is a ticket to be had, or a chance of one.
    pub is_inviting: bool,
}

pub fn way_in(date: &Date, via: Via) -> WayIn {
    let performance = &date.performance;
    let (is_inviting, action) = match performance.sale() {
        Sale::ByLottery(id) => {
            return WayIn { href: via.on(paths::Lottery(id)), action: t!("show-see-the-lottery"), is_inviting: true };
        }
        _ if date.is_bookable() => (true, t!("show-choose-seats")),
        Sale::OpensAt(_) if performance.terms.waiting_room.is_some() => (true, t!("room-title")),
        Sale::OpensAt(_) if date.is_in_presale => (true, t!("show-book-with-a-code")),
        Sale::Open if date.has_only_wheelchair_places => (false, t!("show-choose-seats")),
        Sale::Open => (false, t!("list-title")),
        _ => (false, t!("show-see-the-hall")),
    };
    WayIn { href: via.on(paths::SeatMap(performance.id)), action, is_inviting }
}

fn row(date: &Date, via: Via) -> AnyView {
    let (performance, (tone, text)) = (&date.performance, standing(date, date.seats_left));
    let (starts_at, WayIn { href, action, is_inviting }) = (performance.starts_at, way_in(date, via));
    let label = format!("{action}: {}", say(starts_at));
    let place = [Some(performance.hall.name.clone()), from_price([date].into_iter())];
    view! {
        <li>
            <Leaf time=starts_at />
            <div>
                <strong>{weekday_and_clock(starts_at)}</strong>
                " "
                <Badge tone text />
                <p class="muted">{place.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</p>
                {billing(performance)}
            </div>
            <a class=if is_inviting { "button primary" } else { "button" } href=href aria-label=label>
                {action}
            </a>
        </li>
    }
    .into_any()
}
