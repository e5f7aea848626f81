//! Changing a hall's plan in the editor.

use base::{ids::HallId, msg};
use drafting::{Draft, page::Sent};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    halls::{Layout, PlanEdit, hall},
};

use super::{editor, fields_of, review, saved, warnings};
use crate::{
    components::{Form, Heading, Notice, Tone, back},
    pages::admin::halls::{consequences, plan_changed},
    request::{Fields, Json, Reply, Visit, paths, say, t},
};

pub async fn page(paths::RedrawHall(id): paths::RedrawHall, visit: Visit) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let draft = Layout::of(visit.db(), &hall).await?.draft();
    let sold = box_office::sold_seats(visit.db(), visit.actor()?, id).await?;
    visit.page(t!("editor-title"), || {
        let editor = match draft {
            Ok(draft) => editor(&visit, draft, &sold),
            Err(too_large) => view! { <Notice tone=Tone::Warn>{say(too_large.message())}</Notice> }.into_any(),
        };
        view! {
            <Heading title=t!("editor-title") back=back(paths::Hall(id), hall.name) />
            {editor}
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ApprovalForm {
    approval: String,
}

pub async fn save(paths::RedrawHall(id): paths::RedrawHall, visit: Visit, Json(sent): Json<Sent>) -> Reply {
    let Some(fields) = sent.form.map(fields_of) else { return ask(&visit, id, sent.draft, Fields::default()).await };
    let edit = PlanEdit::Redraw(sent.draft.clone());
    let ApprovalForm { approval } = fields.read()?;
    match box_office::replan(visit.db(), visit.actor()?, id, edit, Some(&approval)).await {
        Ok(mailed) => saved(plan_changed(mailed), paths::Hall(id)),
        Err(error) => ask(&visit, id, sent.draft, fields.refused(error)?).await,
    }
}

async fn ask(visit: &Visit, id: HallId, draft: Draft, fields: Fields) -> Reply {
    let asking = box_office::consequences(visit.db(), visit.actor()?, id, PlanEdit::Redraw(draft.clone())).await?;
    // Read second, so that no approval is given for a revision that this does not warn of.
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let is_overtaken = hall.revision != draft.revision;
    let doubts = Layout::of(visit.db(), &hall).await?.redrawn(draft)?.warnings();

    let difference = &asking.difference;
    let [added, changed, removed] =
        [difference.added, difference.changed, difference.deleted].map(|count| msg!("count-seats", count));
    let summary = t!("plan-replacement", hall = hall.name, added, changed, removed);
    let count = difference.renumbered.len();
    review(fields, move || {
        view! {
            <Form>
                {is_overtaken.then(|| view! { <Notice tone=Tone::Bad>{t!("editor-overtaken")}</Notice> })}
                <p>{summary}</p>
                {(count > 0).then(|| view! { <p>{t!("editor-renumbers", count)}</p> })}
                {warnings(doubts)}
                {consequences::view(asking)}
                <button class="button primary">
                    {if is_overtaken { t!("editor-save-over") } else { t!("editor-save-plan") }}
                </button>
            </Form>
        }
    })
}
