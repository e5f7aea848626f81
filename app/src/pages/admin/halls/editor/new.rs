//! Drawing a new hall.

use drafting::{Draft, page::Sent};
use leptos::prelude::*;
use ticketing::halls::{Plan, Saved, hall};

use super::{editor, fields_of, review, saved, warnings};
use crate::{
    components::{Form, Heading, back},
    pages::admin::halls::{HallFields, HallForm, details_saved, or_usual_time_zone},
    request::{Fields, Json, Reply, Visit, paths, t},
};

pub async fn page(_: paths::DrawHall, visit: Visit) -> Reply {
    visit.page(t!("draw-a-hall"), || {
        view! {
            <Heading title=t!("draw-a-hall") back=back(paths::Halls, t!("halls")) />
            {editor(&visit, Draft::bare(t!("plan-stage")), &[])}
        }
    })
}

pub async fn save(_: paths::DrawHall, visit: Visit, Json(Sent { draft, form }): Json<Sent>) -> Reply {
    let plan = Plan::drawn(draft)?;
    let Some(fields) = form.map(fields_of) else { return ask(&visit, &plan, Fields::default()).await };
    let outcome = async {
        let (form, key): (HallForm, _) = (fields.read()?, fields.key()?);
        hall::create_once(visit.db(), visit.actor()?, Some(&key), &form.name, &form.time_zone, &plan).await
    };
    match outcome.await {
        Ok(created) => saved(details_saved(Saved::NewHall), paths::Hall(created.record.id)),
        Err(error) => ask(&visit, &plan, fields.refused(error)?).await,
    }
}

async fn ask(visit: &Visit, plan: &Plan, fields: Fields) -> Reply {
    let (count, doubts) = (plan.seats().len(), plan.warnings());
    review(or_usual_time_zone(visit, fields).await?, move || {
        view! {
            <Form>
                <p>{t!("plan-not-saved-yet", count)}</p>
                {warnings(doubts)}
                <HallFields />
                <button class="button primary">{t!("hall-save")}</button>
            </Form>
        }
    })
}
