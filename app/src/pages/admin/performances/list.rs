//! The box office's first page: a search box, and how each performance is selling.

use axum_extra::routing::TypedPath;
use base::actor::Role;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    halls::hall,
    programme::{Performance, calendar, show},
    reports,
    reports::Period,
};

use super::SalesTable;
use crate::{
    components::{Empty, Heading, Notice, Pager, SearchBox, Tone},
    request::{Fields, Number, Reply, Tick, Visit, paths, t},
};

const PAST: &str = "/admin?past=yes";

#[derive(Default, Deserialize)]
#[serde(default)]
struct ListQuery {
    past: Tick,
    after: Number<u32>,
}

pub async fn page(_: paths::BoxOffice, visit: Visit, fields: Fields) -> Reply {
    let form: ListQuery = fields.read()?;
    let actor = visit.actor()?;
    let past = *form.past;
    let period = if past { Period::Past } else { Period::Coming };
    let page = reports::sales(visit.db(), actor, period, form.after.unwrap_or(0)).await?;

    let shown: Vec<_> = page.items.iter().map(|sales| sales.performance.id).collect();
    let (schedules, runs_the_site) = (actor.role >= Role::Operator, actor.is(Role::Operator));
    let awaiting = if schedules { reports::seats_awaiting_payment(visit.db(), actor, &shown).await? } else { 0 };
    let overlaps = if runs_the_site { calendar::overlaps(visit.db(), actor).await? } else { Vec::new() };
    let next_step = if !page.items.is_empty() {
        None
    } else if past {
        Some((t!("overview-nothing-played"), paths::BoxOffice::PATH, t!("overview-see-coming")))
    } else if !schedules {
        Some((t!("overview-nothing-to-sell"), PAST, t!("overview-see-past")))
    } else if runs_the_site && hall::list(visit.db(), actor).await?.is_empty() {
        Some((t!("overview-start-with-hall"), paths::Halls::PATH, t!("overview-build-hall")))
    } else if runs_the_site && show::list(visit.db(), actor).await?.is_empty() {
        Some((t!("overview-next-show"), paths::NewShow::PATH, t!("overview-create-show")))
    } else {
        Some((t!("overview-nothing-scheduled"), paths::Schedule::PATH, t!("overview-schedule-show")))
    };

    visit.page(if past { t!("overview-past-title") } else { t!("performances") }, move || {
        let list = match next_step {
            Some((title, href, label)) => view! {
                <Empty title>
                    <a class="button primary" href=href>
                        {label}
                    </a>
                </Empty>
            }
            .into_any(),
            None => view! { <SalesTable sales=page.items /> }.into_any(),
        };
        let schedule =
            schedules.then(|| view! { <a class="button primary" href=paths::Schedule>{t!("schedule-title")}</a> });
        view! {
            <Heading title=t!("performances")>{schedule}</Heading>
            {warn_of(overlaps)}
            <SearchBox label=t!("overview-find-booking") query="" action=paths::DeskBookings />
            <nav class="tabs" aria-label=t!("overview-period")>
                <a href=paths::BoxOffice aria-current=(!past).then_some("page")>
                    {t!("overview-coming")}
                </a>
                <a href=PAST aria-current=past.then_some("page")>
                    {t!("overview-past")}
                </a>
            </nav>
            {list}
            {(awaiting != 0).then(|| view! { <p class="hint">{t!("overview-awaiting", count = awaiting)}</p> })}
            <Pager next=page.next.map(|skip| skip.to_string()) keep=vec![("past", if past { "yes" } else { "" }.to_owned())] />
        }
    })
}

fn warn_of(overlaps: Vec<[Performance; 2]>) -> Option<AnyView> {
    let link = |performance: &Performance| {
        let words = t!("overlap-span", performance, end = performance.ends_at().clock());
        view! { <a href=paths::Terms(performance.id)>{words}</a> }
    };
    let pairs = overlaps.iter().map(|[first, second]| {
        view! { <li>{first.hall.name.clone()}": "{link(first)}" "{t!("overlap-and")}" "{link(second)}</li> }
    });
    let pairs: Vec<_> = pairs.collect();
    (!pairs.is_empty()).then(|| {
        view! {
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{t!("overlap-warning")}</strong>
                    " "
                    {t!("overlap-remedy")}
                </p>
                <ul>{pairs}</ul>
            </Notice>
        }
        .into_any()
    })
}
