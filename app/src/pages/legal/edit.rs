//! An admin writes the text of one of the seller's pages, and its translations.

use base::{
    messages::{Language, Translated},
    seller,
    seller::page::{MAX_LETTERS, Page},
};
use leptos::prelude::*;

use super::public_address;
use crate::{
    components::{Form, Heading, Hidden, TextArea, back},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

pub async fn page(paths::EditPage(name): paths::EditPage, visit: Visit, fields: Fields) -> Reply {
    let page = Page::parse(&name)?;
    let fields = stored(&seller::page::load(visit.db(), page).await?.text).draw(fields);
    let (is_translated, is_public) = (!read(&fields).translations.is_empty(), visit.site.has_seller);
    let lead = match page {
        _ if !is_public => t!("legal-not-public-yet"),
        Page::Seller => t!("legal-text-is-added"),
        Page::Terms | Page::Privacy => t!("legal-text-replaces"),
    };
    visit.form(say(page.title()), fields, move || {
        let translations = Language::all()
            .map(|language| view! { <TextArea name=field(language) label=language.name() lang=language.code() /> });
        let look = is_public.then(|| view! { <a class="button" href=public_address(page)>{t!("legal-look")}</a> });
        view! {
            <div class="medium">
                <Heading title=say(page.title()) lead back=back(paths::Seller, t!("nav-seller"))>{look}</Heading>
                <Form class="card form legal-form">
                    <Hidden name="was" />
                    <TextArea name="text" label=t!("legal-text") hint=t!("legal-text-hint", most = MAX_LETTERS) />
                    <details open=is_translated>
                        <summary>{t!("show-translations")}</summary>
                        <p class="hint">{t!("legal-translations-hint")}</p>
                        {translations.collect_view()}
                    </details>
                    <button class="button primary">{t!("save")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn save(path: paths::EditPage, visit: Visit, mut fields: Fields) -> Reply {
    let edited = Page::parse(&path.0)?;
    let old = seller::page::load(visit.db(), edited).await?;
    let outcome = async {
        stored(&old.text).merge(&mut fields)?;
        seller::page::change(visit.db(), visit.actor()?, edited, &read(&fields), Some(old.version)).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(path),
        Err(error) => page(path, visit, fields.refused(error)?).await,
    }
}

fn field(language: Language) -> String {
    format!("text-{}", language.code())
}

fn read(fields: &Fields) -> Translated {
    let given = Language::all().filter(|&language| fields.has(&field(language)));
    let given = given.map(|language| (language.code().to_owned(), fields.get(&field(language)).to_owned()));
    Translated { text: fields.get("text").to_owned(), translations: given.collect() }
}

fn stored(written: &Translated) -> Stored {
    let label = t!("legal-the-text");
    Language::all().fold(Stored::default().with("text", &label, &written.text), |stored, language| {
        let translation = written.translations.get(language.code()).map_or("", String::as_str);
        stored.with(
            &field(language),
            t!("show-text-in-language", text = label, language = language.name()),
            translation,
        )
    })
}
