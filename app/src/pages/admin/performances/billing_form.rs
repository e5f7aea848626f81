//! The fields for a performance's doors, labels and notice.

use base::{
    Result,
    messages::{Language, Translated},
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::programme::{
    Billing,
    billing::{USUAL_LABELS, label},
};

use crate::{
    components::{Checkbox, Field, TextArea},
    request::{Fields, Number, Stored, say, t},
};

fn tick(usual_label: &str) -> String {
    format!("label-{usual_label}")
}

fn translation(language: Language) -> String {
    format!("notice-{}", language.code())
}

#[component]
pub fn BillingFields() -> impl IntoView {
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-billing")}</legend>
            <Field name="doors_minutes" label=t!("terms-doors") inputmode="numeric" hint=t!("terms-doors-hint") />
            <LabelFields legend=t!("terms-labels") />
            <NoticeFields hint=t!("terms-notice-hint") />
        </fieldset>
    }
}

#[component]
pub fn LabelFields(legend: String) -> impl IntoView {
    let usual = USUAL_LABELS.map(|name| view! { <Checkbox name=tick(name) label=say(label(name)) /> });
    view! {
        <fieldset class="ticks">
            <legend>{legend}</legend>
            {usual}
        </fieldset>
        <TextArea name="labels" label=t!("terms-other-labels") hint=t!("terms-other-labels-hint") />
    }
}

#[component]
pub fn NoticeFields(hint: String) -> impl IntoView {
    let is_translated = with_context(|fields: &Fields| !notice(fields).translations.is_empty());
    let translations = Language::all().map(|language| {
        view! { <TextArea name=translation(language) label=notice_in(language) lang=language.code() /> }
    });
    view! {
        <TextArea name="notice" label=t!("terms-notice") hint />
        <details open=is_translated.unwrap_or(false)>
            <summary>{t!("terms-notice-translations")}</summary>
            <div class="pairs">{translations.collect_view()}</div>
        </details>
    }
}

fn notice_in(language: Language) -> String {
    t!("show-text-in-language", text = t!("terms-notice"), language = language.name())
}

pub fn stored(stored: Stored, billing: &Billing) -> Stored {
    let notice = billing.notice.clone().unwrap_or_default();
    let typed = billing.labels.iter().map(String::as_str).filter(|name| !USUAL_LABELS.contains(name));
    let doors = billing.doors_minutes.map(|minutes| minutes.to_string());
    let stored = stored
        .with("doors_minutes", t!("terms-doors"), doors.unwrap_or_default())
        .with("labels", t!("terms-other-labels"), Vec::from_iter(typed).join("\n"))
        .with("notice", t!("terms-notice"), &notice.text);
    let stored = USUAL_LABELS.into_iter().fold(stored, |stored, name| {
        let is_ticked = billing.labels.iter().any(|each| each == name);
        stored.with(&tick(name), say(label(name)), if is_ticked { "yes" } else { "" })
    });
    Language::all().fold(stored, |stored, language| {
        let text = notice.translations.get(language.code()).map_or("", String::as_str);
        stored.with(&translation(language), notice_in(language), text)
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BillingForm {
    doors_minutes: Number<i32>,
    labels: String,
}

pub fn read(fields: &Fields) -> Result<Billing> {
    let form: BillingForm = fields.read()?;
    let ticked = USUAL_LABELS.into_iter().filter(|name| fields.has(&tick(name)));
    let labels = ticked.map(String::from).chain(form.labels.lines().map(String::from)).collect();
    let notice = Some(notice(fields)).filter(|notice| *notice != Translated::default());
    Ok(Billing { doors_minutes: *form.doors_minutes, labels, notice })
}

fn notice(fields: &Fields) -> Translated {
    let given = Language::all().filter(|&language| fields.has(&translation(language)));
    let given = given.map(|language| (language.code().to_owned(), fields.get(&translation(language)).to_owned()));
    Translated { text: fields.get("notice").trim().to_owned(), translations: given.collect() }
}
