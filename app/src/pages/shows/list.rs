//! What's on.

use leptos::prelude::*;
use ticketing::programme::{Status, listing::Listing};

use super::{Poster, from_price, standing};
use crate::{
    components::{Badge, Empty, Heading},
    request::{Reply, Visit, paths},
};

pub async fn page(_: paths::WhatsOn, visit: Visit) -> Reply {
    let listings = visit.storefront().snapshots.whats_on().await?;
    visit.page("What’s on", move || {
        let content = if listings.is_empty() {
            view! {
                <Empty title="The stage is dark for now">
                    <p>"New dates appear here as soon as they are announced."</p>
                </Empty>
            }
            .into_any()
        } else {
            view! { <ul class="programme">{listings.iter().cloned().filter_map(card).collect_view()}</ul> }.into_any()
        };
        view! {
            <Heading title="What’s on" lead="Pick a show, choose your own seats, and pay at the door." />
            {content}
        }
    })
}

fn card(listing: Listing) -> Option<AnyView> {
    let (seats_left, Listing { show, mut dates }) = (listing.seats_left(), listing);
    dates.retain(|date| date.performance.status != Status::Cancelled);
    let (first, last) = (&dates.first()?.performance, &dates.last()?.performance);
    let [from, to] = [first, last].map(|performance| performance.starts_at.format("%a %-d %b %Y"));
    let when = if from == to { to } else { format!("{} – {to}", first.starts_at.format("%a %-d %b")) };
    let best = dates.iter().max_by_key(|date| {
        (date.is_bookable(), date.has_only_wheelchair_places, std::cmp::Reverse(date.performance.starts_at))
    })?;
    let (tone, text) = standing(best, seats_left);
    let (href, title, about) = (paths::Show(show.id), show.title.clone(), show.description.clone());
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
