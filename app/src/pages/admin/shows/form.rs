//! A show's title and description, and their translations, as a form has them.

use base::messages::{Language, Translated};
use leptos::prelude::*;
use ticketing::programme::Show;

use crate::{
    components::{Field, TextArea},
    request::{Fields, Stored, t},
};

const TEXTS: [&str; 2] = ["title", "description"];

/// The field for one text's translation, such as `title-ja`.
fn field(text: &str, language: Language) -> String {
    format!("{text}-{}", language.code())
}

/// The title and the description.
pub fn read(fields: &Fields) -> [Translated; 2] {
    TEXTS.map(|text| {
        let given = Language::all().filter(|&language| fields.has(&field(text, language)));
        let given = given.map(|language| (language.code().to_owned(), fields.get(&field(text, language)).to_owned()));
        Translated { text: fields.get(text).to_owned(), translations: given.collect() }
    })
}

pub fn stored(show: &Show) -> Stored {
    let texts = [(t!("show-the-title"), &show.title), (t!("show-the-description"), &show.description)];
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
    let is_translated = with_context(|fields: &Fields| read(fields).iter().any(|text| !text.translations.is_empty()));
    let translations = Language::all().map(|language| {
        view! {
            <fieldset class="card form">
                <legend lang=language.code()>{language.name()}</legend>
                <Field name=field("title", language) label=t!("show-translated-title") lang=language.code() />
                <TextArea name=field("description", language) label=t!("show-translated-description") lang=language.code() />
            </fieldset>
        }
    });
    view! {
        <Field name="title" label=t!("show-title") required=true autocomplete="off" />
        <TextArea name="description" label=t!("show-description") hint=t!("show-description-hint") />
        <details open=is_translated.unwrap_or(false)>
            <summary>{t!("show-translations")}</summary>
            <p class="hint">{t!("show-translations-hint")}</p>
            {translations.collect_view()}
        </details>
    }
}
