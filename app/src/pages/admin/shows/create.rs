//! A new show.

use leptos::prelude::*;
use ticketing::programme::show;

use super::form::{self, ShowFields};
use crate::{
    components::{Form, Heading, back},
    request::{Fields, Flash, Reply, Visit, paths, t},
};

pub async fn page(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("create-a-show"), fields, || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("create-a-show")
                    lead=t!("create-a-show-lead")
                    back=back(paths::Shows, t!("shows"))
                />
                <Form class="card form">
                    <ShowFields />
                    <button class="button primary">{t!("create-the-show")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    let (actor, key) = (visit.actor()?, fields.key()?);
    match show::create_once(visit.db(), actor, Some(&key), &form::read(&fields)).await {
        Ok(show) if show.replayed => Flash::info(t!("sent-before")).see(paths::EditShow(show.record.id)),
        Ok(show) => Flash::good(t!("show-created")).see(paths::EditShow(show.record.id)),
        Err(error) => page(paths::NewShow, visit, fields.refused(error)?).await,
    }
}
