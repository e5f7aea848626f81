//! Halls and their plans.

mod build;
mod consequences;
mod edit;
mod export;
mod import;
mod list;
mod preview;
pub(super) mod seat_picker;
mod zone_form;

use crate::request::t;
use base::{hall_time::TimeZone, ids::HallId, limits::Lane::*};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::halls::hall;

use crate::{
    components::{Field, Select, options},
    request::{Fields, Right::*, Route, Visit},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(build::page, Staff, Operator),
        Route::post(build::submit, Staff, Operator),
        Route::get(import::page, Staff, Operator),
        Route::post(import::submit, Staff, Operator).accepting_uploads(),
        Route::get(preview::page, Staff, Operator),
        Route::post(preview::save, Staff, Operator).wiping_caches(),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::submit, Staff, Operator).wiping_caches(),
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
    let places = TimeZone::all()
        .map(TimeZone::name)
        .filter(|name| *name == "UTC" || (name.contains('/') && !name.starts_with("Etc/")));
    let zones = options(places.map(|name| (name, name.replace('_', " "))));
    view! {
        <Field name="name" label=t!("hall-name") required=true autocomplete="off" />
        <Select name="time_zone" label=t!("hall-time-zone") options=zones />
    }
}

async fn or_usual_time_zone(visit: &Visit, fields: Fields) -> base::Result<Fields> {
    let clock = Some(hall::site_clock(visit.db()).await?).filter(|&clock| clock != TimeZone::UTC);
    Ok(fields.or("time_zone", clock.map_or("Asia/Tokyo", TimeZone::name)))
}
