//! A show's words and their translations, as a form has them.

use base::messages::{Language, Translated};
use leptos::prelude::*;
use ticketing::programme::{Show, show::Words};

use crate::{
    components::{Field, TextArea},
    request::{Fields, Stored, t},
};

const TEXTS: [&str; 4] = ["title", "description", "cast", "running_time"];

/// The field for one text's translation, such as `title-ja`.
fn field(text: &str, language: Language) -> String {
    format!("{text}-{}", language.code())
}

fn texts(fields: &Fields) -> [Translated; 4] {
    TEXTS.map(|text| {
        let given = Language::all().filter(|&language| fields.has(&field(text, language)));
        let given = given.map(|language| (language.code().to_owned(), fields.get(&field(text, language)).to_owned()));
        Translated { text: fields.get(text).to_owned(), translations: given.collect() }
    })
}

pub fn read(fields: &Fields) -> Words {
    let [title, description, cast, running_time] = texts(fields);
    Words { title, description, cast, running_time }
}

pub fn stored(show: &Show) -> Stored {
    let texts = [
        (t!("show-the-title"), &show.title),
        (t!("show-the-description"), &show.description),
        (t!("show-the-cast"), &show.cast),
        (t!("show-the-running-time"), &show.running_time),
    ];
    TEXTS.into_iter().zip(texts).fold(Stored::default(), |stored, (name, (label, text))| {
        Language::all().fold(stored.with(name, &label, &text.text), |stored, language| {
            let label = t!("show-text-in-language", text = label, language = language.name());
            let translation = text.translations.get(language.code()).map_or("", String::as_str);
            stored.with(&field(name, language), &label, translation)
        })
    })
}

#[component]
pub fn ShowFields() -> impl IntoView {
    let is_translated = with_context(|fields: &Fields| texts(fields).iter().any(|text| !text.translations.is_empty()));
    let translations = Language::all().map(|language| {
        let ([title, description, cast, running_time], lang) =
            (TEXTS.map(|text| field(text, language)), language.code());
        view! {
            <fieldset class="card form">
                <legend lang=lang>{language.name()}</legend>
                <Field name=title label=t!("show-translated-title") lang />
                <TextArea name=description label=t!("show-translated-description") lang />
                <TextArea name=cast label=t!("show-translated-cast") lang />
                <Field name=running_time label=t!("show-translated-running-time") lang />
            </fieldset>
        }
    });
    view! {
        <Field name="title" label=t!("show-title") required=true autocomplete="off" />
        <TextArea name="description" label=t!("show-description") hint=t!("show-description-hint") />
        <TextArea name="cast" label=t!("show-cast") hint=t!("show-cast-hint") />
        <Field name="running_time" label=t!("show-running-time-field") hint=t!("show-running-time-hint") />
        <details open=is_translated.unwrap_or(false)>
            <summary>{t!("show-translations")}</summary>
            <p class="hint">{t!("show-translations-hint")}</p>
            {translations.collect_view()}
        </details>
    }
}
