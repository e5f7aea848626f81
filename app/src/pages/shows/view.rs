//! A show and its dates.

use base::picture::Size;
use leptos::prelude::*;
use ticketing::programme::{Show, listing::Listing};

use super::{credit, dates, event_data, from_price, going_ahead, halls, poster, run};
use crate::{
    components::{Empty, Preview},
    request::{Fields, Reply, Via, Visit, language, paths, say, t},
};

pub async fn page(paths::Show(id): paths::Show, visit: Visit, fields: Fields) -> Reply {
    let listing = visit.storefront().snapshots.listing(visit.viewer(), id).await?;
    let (show, via) = (&listing.show, fields.via());
    visit.page(say(&show.title), || {
        provide_context(preview(&listing));
        view! {
            <a class="back" href=via.on(paths::WhatsOn)>
                {t!("whats-on")}
            </a>
            <div class="show">
                {poster(show, Size::Large)}
                <div class="show-offer">
                    <h1>{say(&show.title)}</h1>
                    {facts(&listing)}
                    {offer(&listing, via)}
                </div>
                <div class="show-about">{description(show)} {cast(show)}</div>
            </div>
            {event_data::script(&visit, &listing)}
        }
    })
}

fn preview(Listing { show, dates }: &Listing) -> Preview {
    let summary = Some(show.summary(language::current())).filter(|summary| !summary.is_empty());
    let description = Vec::from_iter(run(&going_ahead(dates)).into_iter().chain(summary)).join(" · ");
    Preview { path: paths::Show(show.id).into(), title: say(&show.title), description, picture: show.picture.clone() }
}

fn facts(Listing { show, dates }: &Listing) -> Option<AnyView> {
    let dates = going_ahead(dates);
    let facts = [
        (t!("show-fact-run"), run(&dates).unwrap_or_default()),
        (t!("show-fact-hall"), halls(dates.iter().copied()).join(" · ")),
        (t!("show-running-time"), say(&show.running_time)),
        (t!("show-fact-price"), from_price(dates.iter().copied()).unwrap_or_default()),
    ];
    let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let rows = Vec::from_iter(known.map(|(name, value)| view! { <dt>{name}</dt> <dd>{value}</dd> }));
    (!rows.is_empty()).then(|| view! { <dl class="facts">{rows}</dl> }.into_any())
}

fn offer(listing: &Listing, via: Via) -> AnyView {
    if listing.dates.is_empty() {
        return view! {
            <Empty title=t!("show-no-dates")>
                <a class="button primary" href=via.on(paths::WhatsOn)>
                    {t!("see-whats-on")}
                </a>
            </Empty>
        }
        .into_any();
    }
    view! {
        <section>
            <h2>{t!("show-dates")}</h2>
            {dates::view(&listing.dates, via)}
        </section>
    }
    .into_any()
}

fn description(show: &Show) -> Option<AnyView> {
    let html = Some(show.description_html(language::current())).filter(|html| !html.is_empty())?;
    let section = view! {
        <section>
            <h2>{t!("show-about")}</h2>
            <div class="formatted" inner_html=html></div>
        </section>
    };
    Some(section.into_any())
}

fn cast(show: &Show) -> Option<AnyView> {
    let cast = Some(say(&show.cast)).filter(|cast| !cast.is_empty())?;
    let credits = cast.lines().filter(|line| !line.is_empty()).map(|line| {
        let (part, name) = credit(line);
        let part = part.map(|part| view! { <span class="muted">{part.to_owned()}</span> " " });
        let name = name.to_owned();
        view! { <li>{part} <span>{name}</span></li> }
    });
    let credits = credits.collect_view();
    let section = view! {
        <section>
            <h2>{t!("show-cast")}</h2>
            <ul class="credits">{credits}</ul>
        </section>
    };
    Some(section.into_any())
}
