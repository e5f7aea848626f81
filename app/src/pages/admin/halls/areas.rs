//! Unreserved areas: a new hall that is one, and adding to or changing those of any hall.

use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::{self, Consequences},
    halls::{Area, Layout, MAX_PLACES, Plan, PlanEdit, hall},
};

use super::{HallFields, HallForm, or_usual_time_zone, plan_changed, seat_picker::category_field};
use crate::{
    components::{Field, Form, Heading, Hidden, Table, back},
    request::{Fields, Flash, Number, Reply, Visit, WithParam, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct AreaForm {
    area: String,
    category: Option<String>,
    capacity: Number<usize>,
    seen: Option<i32>,
}

impl AreaForm {
    fn area(&self) -> base::Result<Area> {
        let category = self.category.as_deref().unwrap_or(&self.area);
        Area::new(&self.area, category, self.capacity.unwrap_or(0)).map_err(|error| match error {
            base::Error::Invalid { field: "name", message } => base::Error::invalid("area", message),
            error => error,
        })
    }
}

#[component]
fn AreaFields() -> impl IntoView {
    let hint = t!("area-capacity-hint", most = MAX_PLACES);
    view! {
        <Field name="area" label=t!("area-name") required=true autocomplete="off" />
        <Field name="capacity" label=t!("area-capacity-label") hint required=true inputmode="numeric" />
    }
}

pub async fn new_hall(_: paths::UnreservedHall, visit: Visit, fields: Fields) -> Reply {
    let fields = or_usual_time_zone(&visit, fields.or("area", t!("area-usual-name"))).await?;
    visit.form(t!("unreserved-hall"), fields, || {
        let lead = t!("unreserved-hall-lead");
        view! {
            <div class="narrow">
                <Heading title=t!("unreserved-hall") lead back=back(paths::Halls, t!("halls")) />
                <Form class="card form">
                    <HallFields />
                    <AreaFields />
                    <button class="button primary">{t!("hall-save")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn create_hall(_: paths::UnreservedHall, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let plan = Plan::of_areas(&[fields.read::<AreaForm>()?.area()?], language::current())?;
        let (key, form): (_, HallForm) = (fields.key()?, fields.read()?);
        hall::create_once(visit.db(), visit.actor()?, Some(&key), &form.name, &form.time_zone, &plan).await
    };
    match outcome.await {
        Ok(hall) if hall.replayed => Flash::info(t!("sent-before")).see(paths::HallAreas(hall.record.id)),
        Ok(hall) => Flash::good(t!("hall-saved")).see(paths::HallAreas(hall.record.id)),
        Err(error) => new_hall(paths::UnreservedHall, visit, fields.refused(error)?).await,
    }
}

pub async fn page(paths::HallAreas(id): paths::HallAreas, visit: Visit, fields: Fields) -> Reply {
    let hall = hall::get(visit.db(), visit.actor()?, id).await?;
    let layout = Layout::of(visit.db(), &hall).await?;
    visit.form(t!("areas-title"), fields, move || {
        let rows = Vec::from_iter(layout.areas().map(|(Area { name, category, capacity, .. }, _)| {
            let href = paths::HallAreas(id).with_param("area", name).with_param("category", category);
            let (href, name, category) = (href.with_param("capacity", capacity), name.clone(), category.clone());
            let capacity = say(*capacity);
            view! {
                <tr>
                    <td><a href=href>{name}</a></td>
                    <td data-label=t!("plan-category")>{category}</td>
                    <td data-label=t!("area-capacity-label")>{capacity}</td>
                </tr>
            }
        }));
        let columns = [t!("area-name"), t!("plan-category"), t!("area-capacity-label")];
        let table = (!rows.is_empty()).then(|| view! { <Table label=t!("areas-title") columns>{rows}</Table> });
        let seen = hall.revision.to_string();
        view! {
            <div class="narrow form">
                <Heading title=t!("areas-title") back=back(paths::Hall(id), hall.name) />
                {table}
                <Form class="card form" action=paths::HallAreas(id)>
                    <Hidden name="seen" value=seen />
                    <p>{t!("areas-how")}</p>
                    <AreaFields />
                    {category_field(&layout.plan)}
                    <p class="hint">{t!("area-category-hint")}" "{t!("hall-categories-are-a-start")}</p>
                    <button class="button primary">{t!("area-save")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::HallAreas(id): paths::HallAreas, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let (actor, mut form): (_, AreaForm) = (visit.actor()?, fields.read()?);
        if form.category.is_none() {
            let layout = Layout::of(visit.db(), &hall::get(visit.db(), actor, id).await?).await?;
            let name = form.area()?.name;
            form.category = layout.areas().find(|(area, _)| area.name == name).map(|(area, _)| area.category.clone());
        }
        let approval = form.seen.map(Consequences::approval_if_harmless);
        box_office::replan(visit.db(), actor, id, PlanEdit::SetArea(form.area()?), approval.as_deref()).await
    };
    match outcome.await {
        Ok(mailed) => plan_changed(mailed).see(paths::HallAreas(id)),
        Err(error) => page(paths::HallAreas(id), visit, fields.refused(error)?).await,
    }
}
