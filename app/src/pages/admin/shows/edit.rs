//! A show's words and its dates.

use leptos::prelude::*;
use ticketing::{
    programme::{production, show},
    reports,
};

use super::form::{self, ShowFields, stored};
use crate::{
    components::{Empty, Form, Heading, Hidden, back},
    pages::admin::performances::SalesTable,
    request::{Fields, Flash, Reply, Visit, WithParam, paths, say, t},
};

pub async fn page(paths::EditShow(id): paths::EditShow, visit: Visit, fields: Fields) -> Reply {
    let show = show::get(visit.db(), visit.actor()?, id).await?;
    let sales = reports::sales_of_show(visit.db(), visit.actor()?, id).await?;
    let halls = production::of_show(visit.db(), visit.actor()?, id).await?;
    let fields = stored(&show).draw(fields);
    visit.form(say(&show.title), fields, move || {
        let dates = match sales.is_empty() {
            true => view! {
                <Empty title=t!("show-has-no-dates")>
                    <p>{t!("show-has-no-dates-hint")}</p>
                </Empty>
            }
            .into_any(),
            false => view! { <SalesTable sales /> }.into_any(),
        };
        let categories = halls.into_iter().map(move |hall| {
            view! {
                <a class="button" href=paths::Categories(id, hall.id)>
                    {t!("production-categories-in", hall = hall.name)}
                </a>
            }
        });
        view! {
            <Heading title=say(&show.title) back=back(paths::Shows, t!("shows"))>
                {categories.collect_view()}
                <a class="button" href=paths::Show(id)>
                    {t!("show-public-page")}
                </a>
                <a class="button" href=paths::RemoveShow(id)>
                    {t!("remove-show")}
                </a>
                <a class="button primary" href=paths::Schedule.with_param("show_id", id)>
                    {t!("show-schedule-dates")}
                </a>
            </Heading>
            <div class="workbench">
                {dates} <Form class="card form">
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
        let [title, description] = form::read(&fields);
        show::edit(visit.db(), actor, id, Some(show.version), &title, &description).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::EditShow(id)),
        Err(error) => page(paths::EditShow(id), visit, fields.refused(error)?).await,
    }
}
