//! A hall on the map: select seats, then set their category, mark them or remove them.

use domain::{
    actor::Role,
    box_office,
    ids::HallId,
    inventory::{Layout, Mark, PlanEdit, hall},
    text,
};
use leptos::prelude::*;

use crate::{
    components::{
        Field, Form, Heading, Notice, SeatBar, Select, Tone, options,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
    pages::admin::back,
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<HallId>, fields: Fields) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let layout = Layout::of(visit.db(), &hall).await?;
    let chosen = fields.seats();
    let chart = Drawing::of(&layout).await.chart(fields.get("section"), |position| {
        let id = layout.ids()[position];
        let control = Control::Checkbox { id, price: 0, checked: chosen.binary_search(&id).is_ok() };
        Look { state: "", words: layout.plan.seats()[position].category.clone(), control }
    });
    let removal =
        (fields.get("do") == "ask-to-remove" && !chosen.is_empty()).then(|| text::count(chosen.len(), "seat"));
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
        let warning = removal.map(|seats| {
            view! {
                <Notice tone=Tone::Warn>
                    <p>{format!("This removes {seats} from the hall and from all its coming performances.")}</p>
                    <button class="button primary" name="do" value="remove">
                        "Yes, remove them"
                    </button>
                </Notice>
            }
        });
        view! {
            <Heading title=hall.name lead back=back("/admin/halls", "Halls")>
                <a class="button" href=format!("/admin/halls/{id}/plan.json")>
                    "Export JSON"
                </a>
                <a class="button" href=format!("/admin/halls/{id}/seats.csv")>
                    "Export CSV"
                </a>
                <a class="button" href=format!("/admin/halls/import?hall={id}")>
                    "Replace from a file"
                </a>
            </Heading>
            <Form class="workbench" action=format!("/admin/halls/{id}")>
                // Enter in a field could mean any of the buttons, so it does nothing.
                <button hidden disabled></button>
                {warning}
                <div>{legend}<SeatMap chart page=format!("/admin/halls/{id}") sweep=true /></div>
                <div class="form stays">
                    <div class="card form">
                        {bar} <p class="hint">"Click seats, drag over them, or click a row’s label."</p>
                        <div class="inline">
                            <Field name="category" label="Category" suggestions=categories autocomplete="off" />
                            {verb("category", "Set category")}
                        </div> <div class="inline">
                            <Select name="mark" label="Mark" options=marks />
                            {verb("mark", "Set mark")}
                        </div> {verb("ask-to-remove", "Remove seats")}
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

pub async fn submit(visit: Visit, Path(id): Path<HallId>, fields: Fields) -> Reply {
    let (actor, seats, typed) = (visit.staff(Role::Operator)?, fields.seats(), |name| fields.get(name).to_owned());
    let replan = |edit| box_office::replan(visit.db(), actor, id, edit);
    let outcome = match fields.get("do") {
        "category" => replan(PlanEdit::SetCategory { seats, category: typed("category") }).await,
        "mark" => {
            replan(PlanEdit::SetMark {
                seats,
                mark: Mark::ALL.into_iter().find(|mark| mark.code() == fields.get("mark")),
            })
            .await
        }
        "ask-to-remove" if !seats.is_empty() => match box_office::in_the_way(visit.db(), actor, &seats).await {
            Ok(()) => return page(visit, Path(id), fields).await,
            refusal => refusal,
        },
        "add-row" => replan(PlanEdit::AddRow { zone: typed("zone"), label: typed("label") }).await,
        "rename" => hall::rename(visit.db(), actor, id, fields.get("name")).await,
        "remove" | "ask-to-remove" => replan(PlanEdit::Remove { seats }).await,
        _ => return page(visit, Path(id), fields).await,
    };
    match outcome {
        Ok(()) if fields.get("do") == "rename" => Done::Saved.see(&format!("/admin/halls/{id}")),
        Ok(()) => Done::PlanChanged.see(&format!("/admin/halls/{id}")),
        Err(error) => page(visit, Path(id), fields.refused(error)?.with("do", "")).await,
    }
}
