//! Shows, for staff.

mod create;
mod edit;
mod list;

use domain::limits::Lane::*;
use leptos::prelude::*;

use crate::{
    components::{Field, TextArea},
    web::{Right::*, Route},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/admin/shows", list::page, Staff, Operator),
        Route::get("/admin/shows/new", create::page, Staff, Operator),
        Route::post("/admin/shows/new", create::submit, Staff, Operator),
        Route::get("/admin/shows/{id}", edit::page, Staff, Operator),
        Route::post("/admin/shows/{id}", edit::submit, Staff, Operator).wiping_caches(),
    ]
    .into_iter()
}

#[component]
fn ShowFields() -> impl IntoView {
    view! {
        <Field name="title" label="Title" required=true autocomplete="off" />
        <TextArea name="description" label="Description" hint="Plain text. Line breaks are kept." />
    }
}
