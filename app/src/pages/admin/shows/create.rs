//! A new show.

use leptos::prelude::*;
use ticketing::programme::show;

use super::{ShowFields, ShowForm};
use crate::{
    components::{Done, Form, Heading, Hidden, back},
    request::{Fields, Reply, Visit, paths},
};

pub async fn page(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    visit.form("Create a show", fields.or_once(), || {
        view! {
            <div class="narrow">
                <Heading
                    title="Create a show"
                    lead="The public sees it once it has a published date."
                    back=back(paths::Shows, "Shows")
                />
                <Form class="card form">
                    <Hidden name="once" />
                    <ShowFields />
                    <button class="button primary">"Create the show"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::NewShow, visit: Visit, fields: Fields) -> Reply {
    let (actor, key) = (visit.actor()?, fields.key()?);
    let ShowForm { title, description } = fields.read()?;
    match show::create_once(visit.db(), actor, Some(&key), &title, &description).await {
        Ok(show) => Done::Saved.see(paths::EditShow(show.record.id)),
        Err(error) => page(paths::NewShow, visit, fields.refused(error)?).await,
    }
}
