//! Getting into and out of an account.

mod confirm;
mod forgot;
mod reset;
mod set_up;
mod sign_in;
mod sign_up;

use domain::{
    accounts::{MIN_PASSWORD_LENGTH, SignUp},
    limits::Lane::*,
};
use leptos::prelude::*;

use crate::{
    components::Field,
    web::{Fields, Right::*, Route},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(sign_in::page, Browsing, Anyone),
        Route::post(sign_in::submit, Passwords, Anyone),
        Route::post(sign_in::sign_out, Passwords, Anyone),
        Route::get(sign_up::page, Browsing, Anyone),
        Route::post(sign_up::submit, Passwords, Anyone),
        Route::get(confirm::page, Browsing, Anyone),
        Route::get(forgot::page, Browsing, Anyone),
        Route::post(forgot::submit, Passwords, Anyone),
        Route::get(reset::page, Browsing, Anyone),
        Route::post(reset::submit, Passwords, Anyone),
        Route::get(set_up::page, Browsing, Anyone),
        Route::post(set_up::submit, Passwords, Anyone),
    ]
    .into_iter()
}

#[component]
pub fn NewPassword(label: &'static str) -> impl IntoView {
    let hint = format!("At least {MIN_PASSWORD_LENGTH} characters.");
    view! { <Field name="password" label kind="password" autocomplete="new-password" required=true hint /> }
}

#[component]
fn NewcomerFields() -> impl IntoView {
    view! {
        <Field name="name" label="Name" autocomplete="name" required=true />
        <Field name="email" label="Email" kind="email" autocomplete="email" required=true />
        <NewPassword label="Password" />
    }
}

fn newcomer(fields: &Fields) -> SignUp<'_> {
    SignUp { name: fields.get("name"), email: fields.get("email"), password: fields.get("password") }
}

/// Where the form asked to go, if that is a path on this site.
fn next(fields: &Fields) -> Option<&str> {
    let next = fields.get("next");
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    (plain && next.starts_with('/') && !next.starts_with("//")).then_some(next)
}
