//! One's own name, reading, phone and language.

use accounts::{Account, Extras};
use base::messages::Language;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Done, Field, Form, Hidden, Select, options},
    pages::{
        auth::{PhoneField, ReadingField},
        language::remembering,
    },
    request::{Fields, Reply, Visit, paths, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    name: String,
    reading: String,
    phone: String,
    language: Option<String>,
}

pub async fn save(_: paths::Profile, visit: Visit, fields: Fields) -> Reply {
    let (actor, form) = (visit.actor()?, fields.read::<Typed>()?);
    let saving = async {
        let language = form.language.as_deref().map(Language::parse).transpose()?;
        let extras = Extras { reading: &form.reading, phone: &form.phone, language };
        accounts::change_profile(visit.db(), actor, &form.name, extras).await.map(|()| language)
    };
    let saved = || Done::Saved.see(paths::Account);
    match saving.await {
        Ok(language) if visit.account.as_ref().is_some_and(|account| account.language == language) => saved(),
        // The switch's cookie comes before the account, and would hide the change.
        Ok(language) => remembering(language, &visit.links().mint.addresses.site, saved()),
        Err(error) => super::draw(&visit, Some(fields.refused(error)?), Fields::default()),
    }
}

pub(super) fn stored(account: &Account) -> Fields {
    Fields::default()
        .with("name", &account.name)
        .with("reading", account.reading.as_deref().unwrap_or_default())
        .with("phone", account.phone.as_deref().unwrap_or_default())
        .with("language", account.language.map_or("", Language::code))
}

#[component]
pub(super) fn ProfileForm(asks_for_reading: bool) -> impl IntoView {
    let named = Language::all().map(|language| (language.code(), language.name()));
    let options = options([("", t!("language-automatic"))].into_iter().chain(named));
    view! {
        <Form class="card form" action=paths::Profile>
            <h2>{t!("your-details")}</h2>
            <Field name="name" label=t!("person-name") autocomplete="name" required=true />
            {if asks_for_reading {
                view! { <ReadingField /> }.into_any()
            } else {
                view! { <Hidden name="reading" /> }.into_any()
            }}
            <PhoneField />
            <Select name="language" label=t!("language") options hint=t!("account-language-hint") />
            <button class="button primary">{t!("save-details")}</button>
        </Form>
    }
}
