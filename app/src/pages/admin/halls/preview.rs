//! An uploaded plan, drawn with its warnings, before it is saved.

use crate::request::say;
use crate::request::t;
use base::ids::HallId;
use base::msg;
use leptos::prelude::*;
use ticketing::{
    box_office,
    box_office::Consequences,
    halls::{Plan, PlanEdit, hall},
    plan_files::{import::Imported, upload},
};

use super::{HallFields, HallForm, consequences, or_usual_time_zone};
use crate::{
    components::{
        Done, Form, Heading, Hidden, Notice, Tone, back,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
    request::{Fields, Reply, Visit, WithParam, paths},
};

pub async fn page(paths::HallUpload(id): paths::HallUpload, visit: Visit, fields: Fields) -> Reply {
    let Imported { plan, warnings } = upload::get(visit.db(), visit.actor()?, id).await?;
    let form: HallForm = fields.read()?;
    let replacing = match form.hall {
        Some(hall) => Some(replacing(&visit, hall, &plan).await?),
        None => None,
    };
    let chart = Drawing::new(&plan).chart(fields.section(), |position| Look {
        state: "",
        words: plan.seats()[position].category.clone(),
        control: Control::Disabled,
    });
    let lead = t!("plan-not-saved-yet", count = plan.seats().len());
    let again = paths::ImportHall.with_params(form.hall.map(|hall| ("hall", hall)));

    let fields = or_usual_time_zone(&visit, fields.or("once", id).or_once()).await?;
    visit.form(t!("plan-check"), fields, move || {
        let warnings = warnings.into_iter().map(|warning| view! { <Notice tone=Tone::Warn>{say(warning)}</Notice> });
        let panel = move || match replacing {
            None => view! {
                <Hidden name="once" />
                <HallFields />
                <button class="button primary">{t!("hall-save")}</button>
            }
            .into_any(),
            Some(Ok((summary, consequences))) => view! {
                <p>{summary}</p>
                {consequences::view(consequences)}
                <button class="button primary">{t!("plan-replace")}</button>
            }
            .into_any(),
            Some(Err(obstacle)) => view! { <Notice tone=Tone::Bad>{obstacle}</Notice> }.into_any(),
        };
        view! {
            <Heading title=t!("plan-check") lead back=back(again, t!("plan-choose-another-file")) />
            {warnings.collect_view()}
            <Form class="workbench">
                <Hidden name="hall" />
                <button hidden></button>
                <div>
                    {Legend::new(&plan, None, &[]).view()} <SeatMap chart page=paths::HallUpload(id) />
                </div>
                <div class="card form">{panel()}</div>
            </Form>
        }
    })
}

/// What replacing the hall's plan would do, or why it cannot be done.
async fn replacing(visit: &Visit, hall: HallId, plan: &Plan) -> base::Result<Result<(String, Consequences), String>> {
    let hall = hall::get(visit.db(), visit.actor()?, hall).await?;
    let consequences =
        match box_office::consequences(visit.db(), visit.actor()?, hall.id, PlanEdit::Replace(plan.clone())).await {
            Err(base::Error::Refused(_, obstacle)) => return Ok(Err(say(obstacle))),
            consequences => consequences?,
        };
    let difference = &consequences.difference;
    let [added, changed, removed] =
        [difference.added, difference.changed, difference.removed.len()].map(|count| msg!("count-seats", count));
    let summary = t!("plan-replacement", hall = hall.name, added, changed, removed);
    Ok(Ok((summary, consequences)))
}

pub async fn save(paths::HallUpload(id): paths::HallUpload, visit: Visit, fields: Fields) -> Reply {
    let (actor, fields) = (visit.actor()?, fields.or("once", id));
    let plan = upload::get(visit.db(), actor, id).await?.plan;
    let form: HallForm = fields.read()?;
    let outcome = match form.hall {
        Some(hall) => box_office::replan(visit.db(), actor, hall, PlanEdit::Replace(plan), form.approval.as_deref())
            .await
            .map(|()| (Done::PlanChanged, hall)),
        None => hall::create_once(visit.db(), actor, Some(&fields.key()?), &form.name, &form.time_zone, &plan)
            .await
            .map(|hall| (Done::Saved, hall.record.id)),
    };
    match outcome {
        Ok((done, hall)) => done.see(paths::Hall(hall)),
        Err(error) => page(paths::HallUpload(id), visit, fields.refused(error)?).await,
    }
}
