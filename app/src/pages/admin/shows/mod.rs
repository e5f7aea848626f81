//! Shows, for staff.

mod create;
mod edit;
mod list;

use leptos::prelude::*;

use crate::{
    components::{Field, TextArea},
    web::Route,
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get("/admin/shows", list::page),
        Route::get("/admin/shows/new", create::page),
        Route::post("/admin/shows/new", create::submit),
        Route::get("/admin/shows/{id}", edit::page),
        Route::post("/admin/shows/{id}", edit::submit),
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
