//! A new show.

use crate::request::t;
use leptos::prelude::*;
use ticketing::programme::show;

use super::form::{self, ShowFields};
use crate::{
    components::{Done, Form, Heading, Hidden, back},
    request::{Fields, Reply, Visit, paths},
};

pub async fn page(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("create-a-show"), fields.or_once(), || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("create-a-show")
                    lead=t!("create-a-show-lead")
                    back=back(paths::Shows, t!("shows"))
                />
                <Form class="card form">
                    <Hidden name="once" />
                    <ShowFields />
                    <button class="button primary">{t!("create-the-show")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    let (actor, key) = (visit.actor()?, fields.key()?);
    let [title, description] = form::read(&fields);
    match show::create_once(visit.db(), actor, Some(&key), &title, &description).await {
        Ok(show) => Done::Saved.see(paths::EditShow(show.record.id)),
        Err(error) => page(paths::NewShow, visit, fields.refused(error)?).await,
    }
}
