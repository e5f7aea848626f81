//! A show's words and its dates.

use domain::{
    ids::ShowId,
    inventory::{Show, show},
    reports,
};
use leptos::prelude::*;

use super::ShowFields;
use crate::{
    components::{Empty, Form, Heading, Hidden},
    pages::admin::{back, performances::SalesTable},
    web::{Done, Fields, Path, Reply, Stored, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<ShowId>, fields: Fields) -> Reply {
    let show = show::get(visit.db(), visit.actor()?, id).await?;
    let sales = reports::sales_of_show(visit.db(), visit.actor()?, id).await?;
    let fields = stored(&show).draw(fields);
    visit.form(show.title.clone(), fields, move || {
        let dates = match sales.is_empty() {
            true => view! {
                <Empty title="No dates yet">
                    <p>"Schedule one performance, or a whole run at once."</p>
                </Empty>
            }
            .into_any(),
            false => view! { <SalesTable sales /> }.into_any(),
        };
        view! {
            <Heading title=show.title back=back("/admin/shows", "Shows")>
                <a class="button" href=format!("/shows/{id}")>
                    "Public page"
                </a>
                <a class="button primary" href=format!("/admin/performances/new?show_id={id}")>
                    "Schedule dates"
                </a>
            </Heading>
            <div class="workbench">
                {dates} <Form class="card form">
                    <Hidden name="was" />
                    <ShowFields />
                    <button class="button">"Save"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(visit: Visit, Path(id): Path<ShowId>, mut fields: Fields) -> Reply {
    let (actor, show) = (visit.actor()?, show::get(visit.db(), visit.actor()?, id).await?);
    let outcome = async {
        stored(&show).merge(&mut fields)?;
        show::edit(visit.db(), actor, id, Some(show.version), fields.get("title"), fields.get("description")).await
    };
    match outcome.await {
        Ok(()) => Done::Saved.see(&format!("/admin/shows/{id}")),
        Err(error) => page(visit, Path(id), fields.refused(error)?).await,
    }
}

fn stored(show: &Show) -> Stored {
    Stored::default().with("title", "The title", &show.title).with("description", "The description", &show.description)
}
