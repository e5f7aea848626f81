//! A show's words and its dates.

use axum_extra::routing::TypedPath;
use base::actor::Role;
use leptos::prelude::*;
use ticketing::{
    programme::{production, show},
    reports,
};

use super::{
    embedding,
    form::{self, ShowFields, stored},
};
use crate::{
    components::{Empty, Form, Heading, Hidden, back},
    pages::admin::performances::RunSales,
    request::{Fields, Flash, Reply, Visit, WithParam, may_open, paths, say, t},
};

pub async fn page(paths::EditShow(id): paths::EditShow, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let show = show::get(visit.db(), actor, id).await?;
    let sales = reports::sales_of_show(visit.db(), actor, id).await?;
    let takings = reports::takings_of_show(visit.db(), actor, id).await?;
    let halls = production::of_show(visit.db(), actor, id).await?;
    let (has_dates, is_site_wide) = (!sales.is_empty(), actor.is(Role::Operator));
    let is_running = sales.iter().any(|each| each.performance.require_changeable().is_ok());
    let pages = [
        Some((paths::ShowPicture(id).into(), t!("show-picture"))),
        is_running.then(|| (paths::ChangeRun(id).to_string(), t!("run-change"))),
        is_running.then(|| (paths::NewMessage.with_param("show", id), t!("run-write"))),
        has_dates.then(|| (paths::DeskBookings.with_param("show_id", id), t!("run-bookings"))),
        has_dates.then(|| (paths::ShowLinks(id).into(), t!("run-links"))),
        has_dates.then(|| (paths::Presales(id).into(), t!("presales"))),
        has_dates.then(|| (paths::Cast(id).into(), t!("cast-title"))),
        has_dates.then(|| (paths::Settlement(id).into(), t!("settlement"))),
        is_site_wide.then(|| (paths::Questions.into(), t!("questions"))),
    ];
    let fields = stored(&show).draw(fields);
    visit.form(say(&show.title), fields, || {
        let snippet = embedding::snippet(&visit, &show);
        let dates = match sales.is_empty() {
            true => view! {
                <Empty title=t!("show-has-no-dates")>
                    <p>{t!("show-has-no-dates-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! { <RunSales show=id sales takings /> }.into_any(),
        };
        let categories = halls.into_iter().map(move |hall| {
            view! {
                <a class="button" href=paths::Categories(id, hall.id)>
                    {t!("production-categories-in", hall = hall.name)}
                </a>
            }
        });
        let removal = may_open(paths::RemoveShow::PATH)
            .then(|| view! { <a class="button" href=paths::RemoveShow(id)>{t!("remove-show")}</a> });
        let pages = pages.into_iter().flatten().map(|(href, label)| view! { <a href=href>{label}</a> });
        view! {
            <Heading title=say(&show.title) back=back(paths::Shows, t!("shows"))>
                {categories.collect_view()}
                <a class="button" href=paths::Show(id)>
                    {t!("show-public-page")}
                </a>
                {removal}
                <a class="button primary" href=paths::Schedule.with_param("show_id", id)>
                    {t!("show-schedule-dates")}
                </a>
            </Heading>
            <nav class="tabs" aria-label=t!("run-pages")>{pages.collect_view()}</nav>
            <div class="workbench">
                <div class="form">{dates} {snippet}</div>
                <Form class="card form">
                    <Hidden name="was" />
                    <ShowFields />
                    <button class="button">{t!("save")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::EditShow(id): paths::EditShow, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, show) = (visit.actor()?, show::get(visit.db(), visit.actor()?, id).await?);
    let outcome = async {
        stored(&show).merge(&mut fields)?;
        show::edit(visit.db(), actor, id, Some(show.version), &form::read(&fields)).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::EditShow(id)),
        Err(error) => page(paths::EditShow(id), visit, fields.refused(error)?).await,
    }
}
