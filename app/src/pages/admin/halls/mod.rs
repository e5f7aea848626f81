//! Halls and their plans.

mod areas;
mod build;
mod consequences;
mod edit;
mod editor;
mod export;
mod import;
mod list;
mod preview;
pub(super) mod seat_picker;
mod zone_form;

use base::{hall_time::TimeZone, ids::HallId, limits::Lane::*};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::{Details, Hall, Saved, hall};

use super::removal;
use crate::{
    components::{Field, Select, options},
    request::{Fields, Flash, Right::*, Route, Stored, Visit, language, paths, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(build::page, Staff, Operator),
        Route::post(build::submit, Staff, Operator).creating(),
        Route::get(editor::new::page, Staff, Operator),
        editor::saving(Route::post(editor::new::save, Staff, Operator)),
        Route::get(editor::redraw::page, Staff, Operator),
        editor::saving(Route::post(editor::redraw::save, Staff, Operator)).wiping_caches(),
        Route::get(areas::new_hall, Staff, Operator),
        Route::post(areas::create_hall, Staff, Operator).creating(),
        Route::get(areas::page, Staff, Operator),
        Route::post(areas::submit, Staff, Operator).wiping_caches(),
        Route::get(import::page, Staff, Operator),
        Route::post(import::submit, Staff, Operator).accepting_uploads(),
        Route::get(preview::page, Staff, Operator),
        Route::post(preview::save, Staff, Operator).wiping_caches(),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::submit, Staff, Operator).wiping_caches(),
        Route::get(removal::page::<paths::RemoveHall>, Staff, Operator),
        Route::post(removal::submit::<paths::RemoveHall>, Staff, Operator).wiping_caches(),
        Route::get(export::pretix, Staff, Operator),
        Route::get(export::seat_list, Staff, Operator),
    ]
    .into_iter()
}

/// A new hall, or with `hall` a new plan for that one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct HallForm {
    name: String,
    time_zone: String,
    hall: Option<HallId>,
    approval: Option<String>,
}

#[component]
fn HallFields() -> impl IntoView {
    // The API takes older names too, and a hall that has one must not lose it to the first in the list.
    let chosen = with_context(|fields: &Fields| fields.get("time_zone").to_owned()).unwrap_or_default();
    let places = TimeZone::all()
        .map(TimeZone::name)
        .filter(|name| *name == "UTC" || *name == chosen || (name.contains('/') && !name.starts_with("Etc/")));
    let zones = options(places.map(|name| (name, name.replace('_', " "))));
    view! {
        <Field name="name" label=t!("hall-name") required=true autocomplete="off" />
        <Select name="time_zone" label=t!("hall-time-zone") options=zones />
    }
}

fn stored(hall: &Hall) -> Stored {
    Stored::default().with("name", t!("the-name"), &hall.name).with(
        "time_zone",
        t!("the-time-zone"),
        hall.time_zone.name(),
    )
}

/// What `HallFields` sent. If they were drawn from `old`, what someone else has saved since is kept.
fn read_details(fields: &mut Fields, old: Option<&Hall>) -> base::Result<Details> {
    old.map(|old| stored(old).merge(fields)).transpose()?;
    let form: HallForm = fields.read()?;
    Details::parse(&form.name, &form.time_zone)
}

fn details_saved(saved: Saved) -> Flash {
    match saved {
        Saved::NewHall => Flash::good(t!("hall-saved")),
        Saved::TimeZone { dates: count @ 1.. } => Flash::good(t!("hall-time-zone-changed", count)),
        Saved::TimeZone { .. } | Saved::Name => Flash::saved(true),
        Saved::Nothing => Flash::saved(false),
    }
}

fn plan_changed(mailed: Option<usize>) -> Flash {
    let Some(count) = mailed else { return Flash::saved(false) };
    let mail = (count > 0).then(|| t!("people-being-mailed", count));
    Flash::good(language::current().sentences([Some(t!("done-plan-changed")), mail]))
}

async fn or_usual_time_zone(visit: &Visit, fields: Fields) -> base::Result<Fields> {
    let clock = Some(hall::site_clock(visit.db()).await?).filter(|&clock| clock != TimeZone::UTC);
    Ok(fields.or("time_zone", clock.map_or("Asia/Tokyo", TimeZone::name)))
}
