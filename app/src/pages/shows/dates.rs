//! A show's dates: a calendar, and under it a list with all that is said of each.

use leptos::prelude::*;
use ticketing::programme::listing::Date;

use super::{
    availability, calendar, from_price,
    way_in::{WayIn, way_in},
    weekday_and_clock,
};
use crate::{
    components::{Badge, Leaf, billing},
    request::{Via, say, t},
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

fn row(date: &Date, via: Via) -> AnyView {
    let (performance, (tone, text)) = (&date.performance, availability(date, date.seats_left));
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
