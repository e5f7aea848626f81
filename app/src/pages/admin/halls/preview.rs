//! An uploaded plan, drawn with its warnings, before it is saved.

use base::{ids::HallId, msg};
use leptos::prelude::*;
use ticketing::{
    box_office,
    box_office::Consequences,
    halls::{Details, Plan, PlanEdit, hall},
    plan_files::{Imported, upload},
};

use super::{
    HallFields, HallForm, consequences, details_saved, or_usual_time_zone, plan_changed, read_details, stored,
};
use crate::{
    components::{
        Form, Heading, Hidden, Notice, Tone, back,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
    request::{Fields, Reply, Visit, WithParam, paths, say, t},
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
    let chart = chart.only_to_look_at();
    let saved = upload::saved_as(visit.db(), visit.actor()?, id).await?.filter(|_| form.hall.is_none());
    let (lead, fields) = match saved {
        Some(hall) => (t!("plan-saved-as", hall = hall.name), stored(&hall).draw(fields)),
        None => (t!("plan-not-saved-yet", count = plan.seats().len()), fields),
    };
    let again = paths::ImportHall.with_params(form.hall.map(|hall| ("hall", hall)));

    let fields = or_usual_time_zone(&visit, fields).await?;
    visit.form(t!("plan-check"), fields, move || {
        let warnings = warnings.into_iter().map(|warning| view! { <Notice tone=Tone::Warn>{say(warning)}</Notice> });
        let panel = move || match replacing {
            None => view! {
                <Hidden name="was" />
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

pub async fn save(paths::HallUpload(id): paths::HallUpload, visit: Visit, mut fields: Fields) -> Reply {
    let (db, actor, form): (_, _, HallForm) = (visit.db(), visit.actor()?, fields.read()?);
    let outcome = async {
        if let Some(hall) = form.hall {
            let edit = PlanEdit::Replace(upload::get(db, actor, id).await?.plan);
            return Ok((
                plan_changed(box_office::replan(db, actor, hall, edit, form.approval.as_deref()).await?),
                hall,
            ));
        }
        let old = upload::saved_as(db, actor, id).await?;
        let new = read_details(&mut fields, old.as_ref())?;
        let (hall, saved) = upload::save(db, actor, id, old.as_ref().map(Details::of).as_ref(), &new).await?;
        Ok((details_saved(saved), hall))
    };
    match outcome.await {
        Ok((done, hall)) => done.see(paths::Hall(hall)),
        Err(error) => page(paths::HallUpload(id), visit, fields.refused(error)?).await,
    }
}
