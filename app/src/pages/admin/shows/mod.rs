//! Shows, for staff.

mod create;
mod edit;
mod list;

use base::limits::Lane::*;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Field, TextArea},
    request::{Right::*, Route},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(list::page, Staff, Operator),
        Route::get(create::page, Staff, Operator),
        Route::post(create::submit, Staff, Operator),
        Route::get(edit::page, Staff, Operator),
        Route::post(edit::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ShowForm {
    title: String,
    description: String,
}

#[component]
fn ShowFields() -> impl IntoView {
    view! {
        <Field name="title" label="Title" required=true autocomplete="off" />
        <TextArea name="description" label="Description" hint="Plain text. Line breaks are kept." />
    }
}
