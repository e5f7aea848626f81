//! A hall on the map: select seats, then set their category, mark them or remove them.

use crate::request::say;
use crate::request::t;
use base::{Error, error::Refusal, ids::HallId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::Consequences,
    halls::{Layout, Mark, PlanEdit, hall},
};

use super::{
    consequences,
    seat_picker::{SeatPicker, category_field},
};
use crate::{
    components::{Done, Field, Form, Heading, Hidden, Notice, Select, Tone, back, options},
    request::{Fields, Reply, Visit, WithParam, paths},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct EditForm {
    #[serde(rename = "do")]
    verb: String,
    approved: Option<String>,
    approval: String,
    category: String,
    mark: String,
    zone: String,
    label: String,
    name: String,
    was_named: Option<String>,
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

    visit.form(hall.name.clone(), fields.or("name", &hall.name), move || {
        let plan = &layout.plan;
        let ((map, selection), category) = (picker.view(paths::Hall(id).into()), category_field(plan));
        let zones = options(
            plan.seats()
                .chunk_by(|a, b| a.place.zone == b.place.zone)
                .map(|zone| (&zone[0].place.zone, &zone[0].place.zone)),
        );
        let marks = Mark::ALL.map(|mark| (mark.code(), say(mark.label())));
        let marks = options(marks.into_iter().chain([("none", t!("no-mark"))]));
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
        let name = hall.name.clone();
        view! {
            <Heading title=hall.name lead back=back(paths::Halls, t!("halls"))>
                <a class="button" href=paths::HallJson(id)>
                    {t!("hall-export-json")}
                </a>
                <a class="button" href=paths::HallCsv(id)>
                    {t!("hall-export-csv")}
                </a>
                <a class="button" href=paths::ImportHall.with_param("hall", id)>
                    {t!("hall-replace")}
                </a>
            </Heading>
            <Form class="workbench" action=paths::Hall(id)>
                // Enter in a field could mean any of the buttons, so it does nothing.
                <button hidden disabled></button>
                <Hidden name="was_named" value=name />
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
                    <div class="card inline">
                        <Field name="name" label=t!("hall-name") autocomplete="off" />
                        {verb("rename", t!("hall-rename"))}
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

pub async fn submit(paths::Hall(id): paths::Hall, visit: Visit, fields: Fields) -> Reply {
    let (actor, seats, form): (_, _, EditForm) = (visit.actor()?, fields.seats(), fields.read()?);
    let approval = form.approved.is_some().then_some(form.approval.as_str());
    let (verb, here) = (form.approved.unwrap_or(form.verb), paths::Hall(id));
    let edit = match verb.as_str() {
        "category" => PlanEdit::SetCategory { seats, category: form.category },
        "mark" => PlanEdit::SetMark { seats, mark: Mark::ALL.into_iter().find(|mark| mark.code() == form.mark) },
        "add-row" => PlanEdit::AddRow { zone: form.zone, label: form.label },
        "remove" => PlanEdit::Remove { seats },
        "rename" => {
            return match hall::rename(visit.db(), actor, id, form.was_named.as_deref(), &form.name).await {
                Ok(()) => Done::Saved.see(&here),
                Err(error) => draw(visit, id, fields.refused(error)?, None).await,
            };
        }
        _ => return draw(visit, id, fields, None).await,
    };
    // A removal is always asked about, and any other edit if it touches a customer.
    if verb != "remove" || approval.is_some() {
        match box_office::replan(visit.db(), actor, id, edit.clone(), approval).await {
            Ok(()) if verb == "category" => return Done::Saved.see(&here),
            Ok(()) => return Done::PlanChanged.see(&here),
            Err(Error::Refused(Refusal::TouchesBookings, _) | Error::Stale(_)) => {}
            Err(error) => return draw(visit, id, fields.refused(error)?, None).await,
        }
    }
    match box_office::consequences(visit.db(), actor, id, edit).await {
        Ok(asking) => draw(visit, id, fields.with("do", verb), Some(asking)).await,
        Err(error) => draw(visit, id, fields.refused(error)?, None).await,
    }
}
