//! Giving a presale's code, by typing it or by a link that carries it.

use axum::{
    http::header,
    response::{AppendHeaders, IntoResponse},
};
use base::{Error, ids::PerformanceId};
use leptos::prelude::*;
use serde::Deserialize;
use site::storefront::Snapshot;
use ticketing::{
    orders::Pass,
    programme::{Performance, Sale, Show},
};

use crate::{
    components::{Field, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Reply, Via, Visit, paths, say, see, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CodeForm {
    code: String,
    /// The one whose map the customer came from.
    date: Option<PerformanceId>,
}

pub async fn page(paths::EnterPresale(id): paths::EnterPresale, visit: Visit, fields: Fields) -> Reply {
    let listing = visit.storefront().snapshots.listing(visit.viewer(), id).await?;
    let (form, via): (CodeForm, _) = (fields.read()?, fields.via());
    if form.code.trim().is_empty() {
        return ask(&visit, fields, &listing.show);
    }
    let dates = listing.dates.iter().map(|date| &date.performance).filter(|date| date.status.is_going_ahead());
    let ids: Vec<_> = dates.clone().map(|date| date.id).collect();
    let passes = match visit.storefront().try_presale_code(visit.viewer(), &ids, &form.code).await {
        Ok(passes) => passes,
        Err(error) => return ask(&visit, fields.refused(error)?, &listing.show),
    };
    let pass_for = |id| passes.iter().find(|pass| pass.performance == id);
    let dates: Vec<_> = dates.filter_map(|date| Some((date, pass_for(date.id)?))).collect();
    let &(first, pass) = dates.first().ok_or_else(|| Error::internal("a code was accepted for no date"))?;
    let page = match form.date {
        Some(date) if pass_for(date).is_some() => see(via.on(paths::SeatMap(date))),
        None if dates.len() == 1 => see(via.on(paths::SeatMap(first.id))),
        _ => offer(&visit, &listing.show, &dates, via),
    };
    Ok((AppendHeaders([(header::SET_COOKIE, visit.keeping(pass))]), page?).into_response())
}

fn ask(visit: &Visit, fields: Fields, show: &Show) -> Reply {
    let (via, date) = (fields.via(), fields.get("date").to_owned());
    let problem = fields.problem().filter(|problem| problem.field.is_none()).map(|problem| problem.detail.clone());
    visit.form(t!("presale-page-title", title = show.title), fields, || {
        view! {
            <div class="narrow">
                {heading(show, via)}
                {problem.map(|words| view! { <Notice tone=Tone::Bad>{words}</Notice> })}
                <div class="card">{code_form(paths::EnterPresale(show.id), date, via)}</div>
            </div>
        }
    })
}

/// For a code that is good for several dates, or for another than the customer was looking at.
fn offer(visit: &Visit, show: &Show, dates: &[(&Performance, &Pass)], via: Via) -> Reply {
    visit.page(t!("presale-page-title", title = show.title), || {
        let rows = dates.iter().map(|&(date, pass)| {
            let (href, when) = (via.on(paths::SeatMap(date.id)), say(date.starts_at));
            let about = format!("{} · {}", date.hall.name, status_of(date, pass));
            view! { <li><a href=href>{when}</a><small>{about}</small></li> }
        });
        view! {
            <div class="narrow">
                {heading(show, via)}
                <p>{t!("presale-code-is-for")}</p>
                <ul class="card form">{rows.collect_view()}</ul>
            </div>
        }
    })
}

fn heading(show: &Show, via: Via) -> AnyView {
    let back = back(via.on(paths::Show(show.id)), t!("show-all-dates"));
    view! { <Heading title=say(&show.title) lead=t!("presale") back /> }.into_any()
}

fn status_of(date: &Performance, Pass { name, opens_at, .. }: &Pass) -> String {
    match date.as_of < *opens_at {
        true => t!("presale-yours-opens", name, time = date.hall.time_zone.at(*opens_at)),
        false => t!("presale-yours", name),
    }
}

fn code_form(page: paths::EnterPresale, date: String, via: Via) -> AnyView {
    view! {
        <form class="presale-code" action=page>
            <Hidden name="date" value=date />
            <Hidden name="via" value=via.text() />
            <Field name="code" label=t!("presale-code") required=true autocomplete="off" />
            <button class="button">{t!("presale-use-code")}</button>
        </form>
    }
    .into_any()
}

/// On a map: which presale the customer is in, or else a field for its code.
pub fn on_the_map(snapshot: &Snapshot, pass: Option<&Pass>, via: Via) -> Option<AnyView> {
    let date = &snapshot.performance;
    let form = || code_form(paths::EnterPresale(date.show_id), date.id.to_string(), via);
    let folded = |summary: String| view! { <details class="presale"><summary>{summary}</summary>{form()}</details> };
    Some(match (date.sale(), pass.filter(|pass| !pass.is_spent)) {
        (Sale::Open | Sale::OpensAt(_), Some(pass)) => folded(status_of(date, pass)).into_any(),
        (Sale::Open, None) if snapshot.has_presale => folded(t!("presale-have-a-code")).into_any(),
        (Sale::OpensAt(_), None) if snapshot.has_presale => form(),
        _ => return None,
    })
}

pub fn sold_out() -> AnyView {
    view! { <div class="sold-out"><Notice>{t!("checkout-sold-out")}</Notice></div> }.into_any()
}
