//! Getting into and out of an account.

mod confirm;
mod forgot;
mod reset;
mod set_up;
mod sign_in;
mod sign_up;

use accounts::{MIN_PASSWORD_LENGTH, SignUp};
use base::limits::Lane::*;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::Field,
    request::{Right::*, Route},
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

/// What the forms for an account send, each some of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AccountForm {
    pub name: String,
    pub email: String,
    pub password: String,
    pub current_password: String,
    pub token: String,
    pub next: String,
}

impl AccountForm {
    fn newcomer(&self) -> SignUp<'_> {
        SignUp { name: &self.name, email: &self.email, password: &self.password }
    }

    /// Where the form asked to go, if that is a path on this site.
    fn next(&self) -> Option<&str> {
        let plain = self.next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        (plain && self.next.starts_with('/') && !self.next.starts_with("//")).then_some(&self.next)
    }
}
