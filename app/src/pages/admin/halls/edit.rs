//! A hall on the map: select seats, then set their category, mark them or remove them.

use base::{Error, error::Refusal, ids::HallId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::{Consequences, hall_details},
    halls::{Details, Layout, Mark, PlanEdit, hall},
};

use super::{
    HallFields, consequences, details_saved, plan_changed, read_details,
    seat_picker::{SeatPicker, category_field},
    stored,
};
use crate::{
    components::{Field, FileLink, Form, Heading, Hidden, Notice, Select, Tone, back, options},
    request::{Fields, Flash, Reply, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct EditForm {
    #[serde(rename = "do")]
    verb: String,
    approved: Option<String>,
    approval: String,
    seen: Option<i32>,
    category: String,
    mark: String,
    zone: String,
    label: String,
}

pub async fn page(paths::Hall(id): paths::Hall, visit: Visit, fields: Fields) -> Reply {
    draw(visit, id, fields, None).await
}

/// With `asking`, the edit that the form has sent waits for a yes.
async fn draw(visit: Visit, id: HallId, fields: Fields, asking: Option<Consequences>) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let layout = Layout::of(visit.db(), &hall).await?;
    let picker = SeatPicker::new(&layout, &fields).await;
    let verb_asked = fields.read::<EditForm>()?.verb;
    let lead = t!("hall-summary", count = layout.ids().len(), time_zone = hall.time_zone.name());

    visit.form(hall.name.clone(), stored(&hall).draw(fields), move || {
        let plan = &layout.plan;
        let ((map, selection), category) = (picker.view(paths::Hall(id).into()), category_field(plan));
        let zones = options(
            plan.seats()
                .chunk_by(|a, b| a.place.zone == b.place.zone)
                .filter(|zone| !zone[0].place.is_unreserved())
                .map(|zone| (&zone[0].place.zone, &zone[0].place.zone)),
        );
        let marks = Mark::ALL.map(|mark| (mark.code(), say(mark.label())));
        let marks = options(marks.into_iter().chain([("none", t!("no-mark"))]));
        let seen = hall.revision.to_string();
        let warning = asking.map(|asking| {
            let removed = asking.difference.removed.len();
            let removal = (removed > 0).then(|| view! { <p>{t!("hall-removes-seats", count = removed)}</p> });
            view! {
                <Notice tone=Tone::Warn>
                    {removal}
                    {consequences::view(asking)}
                    <button class="button primary" name="approved" value=verb_asked>
                        {if removed > 0 { t!("hall-yes-remove") } else { t!("hall-yes-change") }}
                    </button>
                </Notice>
            }
        });
        view! {
            <Heading title=hall.name lead back=back(paths::Halls, t!("halls"))>
                <a class="button needs-script" href=paths::RedrawHall(id)>
                    {t!("editor-open")}
                </a>
                <a class="button" href=paths::HallAreas(id)>
                    {t!("areas-title")}
                </a>
                <FileLink href=paths::HallJson(id)>
                    {t!("hall-export-json")}
                </FileLink>
                <FileLink href=paths::HallCsv(id)>
                    {t!("hall-export-csv")}
                </FileLink>
                <a class="button" href=paths::ImportHall.with_param("hall", id)>
                    {t!("hall-replace")}
                </a>
                <a class="button" href=paths::RemoveHall(id)>
                    {t!("remove-hall")}
                </a>
            </Heading>
            <Form class="workbench" action=paths::Hall(id)>
                // Enter in a field could mean any of the buttons, so it does nothing.
                <button hidden disabled></button>
                <Hidden name="was" />
                <Hidden name="seen" value=seen />
                {warning}
                {map}
                <div class="form stays">
                    <div class="card form">
                        {selection}
                        <div class="inline">{category} {verb("category", t!("set-category"))}</div>
                        <p class="hint">{t!("hall-categories-are-a-start")}</p>
                        <div class="inline">
                            <Select name="mark" label=t!("plan-mark") options=marks />
                            {verb("mark", t!("set-mark"))}
                        </div>
                        {verb("remove", t!("hall-remove-seats"))}
                    </div>
                    <div class="card form">
                        <Select name="zone" label=t!("hall-add-row-behind") options=zones />
                        <div class="inline">
                            <Field name="label" label=t!("hall-row-label") autocomplete="off" />
                            {verb("add-row", t!("hall-add-row"))}
                        </div>
                    </div>
                    <div class="card form">
                        <HallFields />
                        <p class="hint">{t!("hall-time-zone-hint")}</p>
                        {verb("details", t!("hall-save-details"))}
                    </div>
                </div>
            </Form>
        }
    })
}

fn verb(value: &'static str, label: String) -> impl IntoView {
    view! {
        <button class="button" name="do" value=value>
            {label}
        </button>
    }
}

async fn correct(visit: Visit, id: HallId, mut fields: Fields) -> Reply {
    let old = hall::get(visit.db(), visit.actor()?, id).await?;
    let outcome = async {
        let new = read_details(&mut fields, Some(&old))?;
        hall_details::correct(visit.db(), visit.actor()?, id, Some(&Details::of(&old)), &new).await
    };
    match outcome.await {
        Ok(saved) => details_saved(saved).see(paths::Hall(id)),
        Err(error) => draw(visit, id, fields.refused(error)?, None).await,
    }
}

pub async fn submit(paths::Hall(id): paths::Hall, visit: Visit, fields: Fields) -> Reply {
    let (actor, seats, form): (_, _, EditForm) = (visit.actor()?, fields.seats(), fields.read()?);
    // These two replace what the seats have, which must be what their sender saw.
    let seen = form.seen.filter(|_| matches!(form.verb.as_str(), "category" | "mark"));
    let approval = form.approved.is_some().then_some(form.approval).or(seen.map(Consequences::approval_if_harmless));
    let (verb, here) = (form.approved.unwrap_or(form.verb), paths::Hall(id));
    let edit = match verb.as_str() {
        "category" => PlanEdit::SetCategory { seats, category: form.category },
        "mark" => PlanEdit::SetMark { seats, mark: Mark::ALL.into_iter().find(|mark| mark.code() == form.mark) },
        "add-row" => PlanEdit::AddRow { zone: form.zone, label: form.label },
        "remove" => PlanEdit::Remove { seats },
        "details" => return correct(visit, id, fields).await,
        _ => return draw(visit, id, fields, None).await,
    };
    // A removal is always asked about, and any other edit if it touches a customer.
    if verb != "remove" || approval.is_some() {
        match box_office::replan(visit.db(), actor, id, edit.clone(), approval.as_deref()).await {
            // A hall's categories reach no performance.
            Ok(changed) if verb == "category" => return Flash::saved(changed.is_some()).see(&here),
            Ok(mailed) => return plan_changed(mailed).see(&here),
            // Most often the same form again, after Back.
            Err(error) if error.message().id() == "plan-row-exists" => {
                return Flash::info(say(error.message())).see(&here);
            }
            Err(Error::Refused(Refusal::TouchesBookings, _) | Error::Stale(_)) => {
                if let Err(stale) = Error::unless_current(seen, hall::get(visit.db(), actor, id).await?.revision) {
                    return draw(visit, id, fields.refused(stale)?, None).await;
                }
            }
            Err(error) => return draw(visit, id, fields.refused(error)?, None).await,
        }
    }
    match box_office::consequences(visit.db(), actor, id, edit).await {
        Ok(asking) => draw(visit, id, fields.with("do", verb), Some(asking)).await,
        Err(error) => draw(visit, id, fields.refused(error)?, None).await,
    }
}
