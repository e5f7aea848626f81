//! A hall on the map: select seats, then set their category, mark them or remove them.

use base::{Error, error::Refusal, ids::HallId, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::Consequences,
    halls::{Layout, Mark, PlanEdit, hall},
};

use super::consequences;
use crate::{
    components::{
        Done, Field, Form, Heading, Hidden, Notice, SeatBar, Select, Tone, back, options,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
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
    let chosen = fields.seats();
    let chart = Drawing::of(&layout).await.chart(fields.section(), |position| {
        let id = layout.ids()[position];
        let control = Control::Checkbox { id, price: 0, checked: chosen.binary_search(&id).is_ok() };
        Look { state: "", words: layout.plan.seats()[position].category.clone(), control }
    });
    let verb_asked = fields.read::<EditForm>()?.verb;
    let lead = format!("{} · {}", text::count(layout.ids().len(), "seat"), hall.time_zone.name());

    visit.form(hall.name.clone(), fields.or("name", &hall.name), move || {
        let plan = &layout.plan;
        let categories: Vec<_> = plan.categories().iter().map(|category| category.name.clone()).collect();
        let zones = options(
            plan.seats()
                .chunk_by(|a, b| a.place.zone == b.place.zone)
                .map(|zone| (&zone[0].place.zone, &zone[0].place.zone)),
        );
        let marks = options(Mark::ALL.map(|mark| (mark.code(), mark.label())).into_iter().chain([("none", "No mark")]));
        let (legend, bar) =
            (Legend::new(plan, None, &[("chosen", "Chosen")]).view(), SeatBar::new(&layout, &chosen, None).view(()));
        let warning = asking.map(|asking| {
            let removed = asking.difference.removed.len();
            let removal = (removed > 0).then(|| {
                let seats = text::count(removed, "seat");
                view! { <p>{format!("This removes {seats} from the hall and from all its coming performances.")}</p> }
            });
            view! {
                <Notice tone=Tone::Warn>
                    {removal}
                    {consequences::view(asking)}
                    <button class="button primary" name="approved" value=verb_asked>
                        {if removed > 0 { "Yes, remove them" } else { "Yes, change them" }}
                    </button>
                </Notice>
            }
        });
        let name = hall.name.clone();
        view! {
            <Heading title=hall.name lead back=back(paths::Halls, "Halls")>
                <a class="button" href=paths::HallJson(id)>
                    "Export JSON"
                </a>
                <a class="button" href=paths::HallCsv(id)>
                    "Export CSV"
                </a>
                <a class="button" href=paths::ImportHall.with_param("hall", id)>
                    "Replace from a file"
                </a>
            </Heading>
            <Form class="workbench" action=paths::Hall(id)>
                // Enter in a field could mean any of the buttons, so it does nothing.
                <button hidden disabled></button>
                <Hidden name="was_named" value=name />
                {warning}
                <div>{legend}<SeatMap chart page=paths::Hall(id) sweep=true /></div>
                <div class="form stays">
                    <div class="card form">
                        {bar} <p class="hint">"Click seats, drag over them, or click a row’s label."</p>
                        <div class="inline">
                            <Field name="category" label="Category" suggestions=categories autocomplete="off" />
                            {verb("category", "Set category")}
                        </div> <div class="inline">
                            <Select name="mark" label="Mark" options=marks />
                            {verb("mark", "Set mark")}
                        </div> {verb("remove", "Remove seats")}
                    </div>
                    <div class="card form">
                        <Select name="zone" label="Add a row behind" options=zones />
                        <div class="inline">
                            <Field name="label" label="Its label" autocomplete="off" />
                            {verb("add-row", "Add the row")}
                        </div>
                    </div>
                    <div class="card inline">
                        <Field name="name" label="Name of the hall" autocomplete="off" />
                        {verb("rename", "Rename")}
                    </div>
                </div>
            </Form>
        }
    })
}

fn verb(value: &'static str, label: &'static str) -> impl IntoView {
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
