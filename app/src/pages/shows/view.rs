//! A show and its dates.

use leptos::prelude::*;
use ticketing::programme::{
    Sale,
    listing::{Date, Listing},
};

use super::{Poster, from_price, standing, weekday_and_clock};
use crate::{
    components::{Badge, Empty, Leaf, billing},
    request::{Fields, Reply, Via, Visit, paths, say, t},
};

pub async fn page(paths::Show(id): paths::Show, visit: Visit, fields: Fields) -> Reply {
    let Listing { show, dates } = visit.storefront().snapshots.listing(visit.viewer(), id).await?;
    let via = fields.via();
    visit.page(say(&show.title), move || {
        let (title, about) = (say(&show.title), say(&show.description));
        let dates = if dates.is_empty() {
            view! {
                <Empty title=t!("show-no-dates")>
                    <a class="button primary" href=via.on(paths::WhatsOn)>
                        {t!("see-whats-on")}
                    </a>
                </Empty>
            }
            .into_any()
        } else {
            view! {
                <h2>{t!("show-dates")}</h2>
                <ul class="dates">{dates.iter().map(|date| row(date, via)).collect_view()}</ul>
            }
            .into_any()
        };
        view! {
            <a class="back" href=via.on(paths::WhatsOn)>
                {t!("whats-on")}
            </a>
            <div class="show">
                <div>
                    <Poster show>
                        <h1>{title}</h1>
                    </Poster>
                    <p class="prose">{about}</p>
                </div>
                <section>{dates}</section>
            </div>
        }
    })
}

fn row(date: &Date, via: Via) -> AnyView {
    let (performance, (tone, text)) = (&date.performance, standing(date, date.seats_left));
    let starts_at = performance.starts_at;
    let (class, action) = match performance.sale() {
        _ if date.is_bookable() => ("button primary", t!("show-choose-seats")),
        Sale::OpensAt(_) if performance.terms.waiting_room.is_some() => ("button primary", t!("room-title")),
        Sale::Open if date.has_only_wheelchair_places => ("button", t!("show-choose-seats")),
        Sale::Open => ("button", t!("list-title")),
        _ => ("button", t!("show-see-the-hall")),
    };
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
            <a class=class href=via.on(paths::SeatMap(performance.id)) aria-label=label>
                {action}
            </a>
        </li>
    }
    .into_any()
}
