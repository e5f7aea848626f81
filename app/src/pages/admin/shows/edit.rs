//! A show's words and its dates.

use leptos::prelude::*;
use ticketing::{
    programme::{Show, show},
    reports,
};

use super::{ShowFields, ShowForm};
use crate::{
    components::{Done, Empty, Form, Heading, Hidden, back},
    pages::admin::performances::SalesTable,
    request::{Fields, Reply, Stored, Visit, WithParam, paths},
};

pub async fn page(paths::EditShow(id): paths::EditShow, visit: Visit, fields: Fields) -> Reply {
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
            <Heading title=show.title back=back(paths::Shows, "Shows")>
                <a class="button" href=paths::Show(id)>
                    "Public page"
                </a>
                <a class="button primary" href=paths::Schedule.with_param("show_id", id)>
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

pub async fn submit(paths::EditShow(id): paths::EditShow, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, show) = (visit.actor()?, show::get(visit.db(), visit.actor()?, id).await?);
    let outcome = async {
        stored(&show).merge(&mut fields)?;
        let ShowForm { title, description } = fields.read()?;
        show::edit(visit.db(), actor, id, Some(show.version), &title, &description).await
    };
    match outcome.await {
        Ok(()) => Done::Saved.see(paths::EditShow(id)),
        Err(error) => page(paths::EditShow(id), visit, fields.refused(error)?).await,
    }
}

fn stored(show: &Show) -> Stored {
    Stored::default().with("title", "The title", &show.title).with("description", "The description", &show.description)
}
