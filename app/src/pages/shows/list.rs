//! What's on.

use base::hall_time::HallTime;
use leptos::prelude::*;
use ticketing::programme::listing::Listing;

use super::{Poster, from_price, standing};
use crate::{
    components::{Badge, Empty, Heading},
    request::{Reply, Via, Visit, paths, say, t},
};

pub async fn page(_: paths::WhatsOn, visit: Visit) -> Reply {
    let listings = visit.storefront().snapshots.whats_on().await?;
    let via = Via::of(&visit.uri);
    let lead = if visit.storefront().has_provider() { t!("whats-on-lead-online") } else { t!("whats-on-lead") };
    visit.page(t!("whats-on"), move || {
        let content = if listings.is_empty() {
            view! {
                <Empty title=t!("whats-on-nothing")>
                    <p>{t!("whats-on-come-back")}</p>
                </Empty>
            }
            .into_any()
        } else {
            let cards = listings.iter().filter_map(|listing| card(listing.clone(), via));
            view! { <ul class="programme">{cards.collect_view()}</ul> }.into_any()
        };
        view! {
            <Heading title=t!("whats-on") lead />
            {content}
        }
    })
}

/// From a show's first day to its last.
fn run(first: HallTime, last: HallTime) -> String {
    let year = first.format("%Y");
    if first.date() == last.date() {
        say(first.date())
    } else if year == last.format("%Y") {
        t!("show-run", from = first.day(), to = last.day(), year)
    } else {
        t!("show-run-into-another-year", from = first.date(), to = last.date())
    }
}

fn card(listing: Listing, via: Via) -> Option<AnyView> {
    let (seats_left, Listing { show, mut dates }) = (listing.seats_left(), listing);
    dates.retain(|date| date.performance.status.is_going_ahead());
    let (first, last) = (&dates.first()?.performance, &dates.last()?.performance);
    let when = run(first.starts_at, last.starts_at);
    let best = dates.iter().max_by_key(|date| {
        (date.is_bookable(), date.has_only_wheelchair_places, std::cmp::Reverse(date.performance.starts_at))
    })?;
    let (tone, text) = standing(best, seats_left);
    let (href, title, about) = (via.on(paths::Show(show.id)), say(&show.title), say(&show.description));
    let card = view! {
        <li class="show-card">
            <Poster show>
                <h2>
                    <a href=href>{title}</a>
                </h2>
            </Poster>
            <div class="show-card-body">
                <p>
                    <strong>{when}</strong>
                    <br />
                    {first.hall.name.clone()}
                </p>
                <p class="muted clamp">{about}</p>
                <p class="show-card-foot">
                    <Badge tone text />
                    {from_price(dates.iter())}
                </p>
            </div>
        </li>
    };
    Some(card.into_any())
}
