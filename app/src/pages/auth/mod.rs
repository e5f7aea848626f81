//! Getting into and out of an account.

mod code;
mod confirm;
mod forgot;
mod reset;
mod set_up;
mod sign_in;
mod sign_up;

use accounts::{Extras, MIN_PASSWORD_LENGTH, SignUp};
use base::limits::Lane::*;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::Field,
    request::{Right::*, Route, language, t},
};

pub fn routes() -> impl Iterator<Item = Route> {
    [
        Route::get(sign_in::page, Browsing, Anyone),
        Route::post(sign_in::submit, Passwords, Anyone),
        Route::post(sign_in::sign_out, Passwords, Anyone),
        Route::get(code::page, Browsing, Anyone),
        Route::post(code::submit, Passwords, Anyone),
        Route::get(sign_up::page, Browsing, Anyone),
        Route::post(sign_up::submit, Passwords, Anyone),
        Route::get(confirm::page, Browsing, Anyone),
        Route::post(confirm::submit, Holding, Anyone),
        Route::get(forgot::page, Browsing, Anyone),
        Route::post(forgot::submit, Passwords, Anyone).creating(),
        Route::get(reset::page, Browsing, Anyone),
        Route::post(reset::submit, Passwords, Anyone),
        Route::get(set_up::page, Browsing, Anyone),
        Route::post(set_up::submit, Passwords, Anyone).wiping_caches(),
    ]
    .into_iter()
}

#[component]
pub fn NewPassword(label: String) -> impl IntoView {
    let hint = t!("password-hint", min = MIN_PASSWORD_LENGTH);
    view! { <Field name="password" label kind="password" autocomplete="new-password" required=true hint /> }
}

#[component]
pub fn ReadingField() -> impl IntoView {
    view! { <Field name="reading" label=t!("reading") autocomplete="off" hint=t!("own-reading-hint") /> }
}

#[component]
pub fn PhoneField() -> impl IntoView {
    view! { <Field name="phone" label=t!("phone") kind="tel" autocomplete="tel" hint=t!("own-phone-hint") /> }
}

#[component]
fn NewcomerFields(#[prop(optional)] asks_for_reading: bool) -> impl IntoView {
    view! {
        <Field name="name" label=t!("person-name") autocomplete="name" required=true />
        {asks_for_reading.then(|| view! { <ReadingField /> <PhoneField /> })}
        <Field name="email" label=t!("email") kind="email" autocomplete="email" required=true />
        <NewPassword label=t!("password") />
    }
}

/// What the forms for an account send, each some of it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AccountForm {
    pub name: String,
    pub reading: String,
    pub phone: String,
    pub email: String,
    pub password: String,
    pub current_password: String,
    pub token: String,
    pub secret: String,
    pub code: String,
    pub next: String,
}

impl AccountForm {
    fn newcomer(&self) -> SignUp<'_> {
        SignUp { name: &self.name, email: &self.email, password: &self.password }
    }

    fn extras(&self) -> Extras<'_> {
        Extras { reading: &self.reading, phone: &self.phone, language: language::stated() }
    }

    /// Where the form asked to go, if that is a path on this site.
    pub fn next(&self) -> Option<&str> {
        let plain = self.next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        (plain && self.next.starts_with('/') && !self.next.starts_with("//")).then_some(&self.next)
    }
}
