//! A new show.

use domain::inventory::show;
use leptos::prelude::*;

use super::ShowFields;
use crate::{
    components::{Form, Heading, Hidden},
    pages::admin::back,
    web::{Done, Fields, Reply, Visit},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    visit.form("Create a show", fields.or_once(), || {
        view! {
            <div class="narrow">
                <Heading
                    title="Create a show"
                    lead="The public sees it once it has a published date."
                    back=back("/admin/shows", "Shows")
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

pub async fn submit(visit: Visit, fields: Fields) -> Reply {
    let (actor, key) = (visit.actor()?, fields.key()?);
    match show::create_once(visit.db(), actor, Some(&key), fields.get("title"), fields.get("description")).await {
        Ok(show) => Done::Saved.see(&format!("/admin/shows/{}", show.record.id)),
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}
