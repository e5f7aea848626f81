//! What's on.

use base::picture::Size;
use leptos::prelude::*;
use ticketing::programme::{Sale, listing::Listing};

use super::{availability, from_price, going_ahead, halls, poster, run};
use crate::{
    components::{Badge, Empty, Heading, Preview},
    request::{Reply, Via, Visit, language, paths, say, t},
};

pub async fn page(_: paths::WhatsOn, visit: Visit) -> Reply {
    let listings = visit.storefront().snapshots.whats_on().await?;
    let via = Via::of(&visit.uri);
    let lead = if visit.storefront().has_provider() { t!("whats-on-lead-online") } else { t!("whats-on-lead") };
    let title = visit.site.name.clone();
    visit.page(t!("whats-on"), move || {
        provide_context(Preview { path: paths::WhatsOn.into(), title, description: lead.clone(), picture: None });
        let content = if listings.is_empty() {
            view! {
                <Empty title=t!("whats-on-nothing")>
                    <p>{t!("whats-on-come-back")}</p>
                </Empty>
            }
            .into_any()
        } else {
            let cards = listings.iter().filter_map(|listing| card(listing, via));
            view! { <ul class="programme">{cards.collect_view()}</ul> }.into_any()
        };
        view! {
            <Heading title=t!("whats-on") lead />
            {content}
        }
    })
}

fn card(listing: &Listing, via: Via) -> Option<AnyView> {
    let (show, dates) = (&listing.show, going_ahead(&listing.dates));
    let when = run(&dates)?;
    let best = dates.iter().max_by_key(|date| {
        let has_a_way_in = date.is_in_presale || matches!(date.performance.sale(), Sale::ByLottery(_));
        let soonest = std::cmp::Reverse(date.performance.starts_at);
        (date.is_bookable(), has_a_way_in, date.has_only_wheelchair_places, soonest)
    })?;
    let (tone, text) = availability(best, listing.seats_left());
    let card = view! {
        <li class="show-card">
            {poster(show, Size::Small)}
            <div class="show-card-body">
                <h2>
                    <a href=via.on(paths::Show(show.id))>{say(&show.title)}</a>
                </h2>
                <p>
                    <strong>{when}</strong>
                    <br />
                    {halls(dates.iter().copied()).join(" · ")}
                </p>
                <p class="muted clamp">{show.summary(language::current())}</p>
                <p class="show-card-foot">
                    <Badge tone text />
                    {from_price(dates.iter().copied())}
                </p>
            </div>
        </li>
    };
    Some(card.into_any())
}
