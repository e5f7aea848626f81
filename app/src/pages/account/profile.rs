//! One's own name, reading, phone and language.

use accounts::{Account, Extras};
use axum::http::{HeaderMap, header};
use base::messages::Language;
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Field, Form, Hidden, Select, options},
    pages::{
        auth::{PhoneField, ReadingField},
        language::remembering,
    },
    request::{Audience, Fields, Flash, Reply, Stored, Visit, language, language::Preference, paths, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    name: String,
    reading: String,
    phone: String,
    language: Option<String>,
}

pub fn sent(fields: &Fields) -> bool {
    fields.get("do") == "profile"
}

pub async fn save(visit: Visit, mut headers: HeaderMap, mut fields: Fields) -> Reply {
    let account = visit.account.as_ref().ok_or(base::Error::SignedOut)?;
    let saving = async {
        stored(account).merge(&mut fields)?;
        let form: Typed = fields.read()?;
        let language = form.language.as_deref().map(Language::parse).transpose()?;
        let extras = Extras { reading: &form.reading, phone: &form.phone, language };
        base::Result::Ok((accounts::change_profile(visit.db(), account.actor(), &form.name, extras).await?, language))
    };
    match saving.await {
        Ok((is_changed, language)) if language == account.language => Flash::saved(is_changed).see(paths::Account),
        Ok((is_changed, language)) => {
            // The switch's cookie comes before the account, and would hide the change.
            headers.remove(header::COOKIE);
            let flash = Preference::of(&headers, Audience::People, visit.site.language).during(|| {
                language::learn_from_account(language);
                Flash::saved(is_changed)
            });
            remembering(language, &visit.links().generator.addresses.site, flash.see(paths::Account))
        }
        Err(error) => super::page(paths::Account, visit, fields.refused(error)?).await,
    }
}

pub fn stored(account: &Account) -> Stored {
    Stored::default()
        .with("name", t!("profile-the-name"), &account.name)
        .with("reading", t!("profile-the-reading"), account.reading.as_deref().unwrap_or_default())
        .with("phone", t!("profile-the-phone"), account.phone.as_deref().unwrap_or_default())
        .with("language", t!("profile-the-language"), account.language.map_or("", Language::code))
}

#[component]
pub(super) fn ProfileForm(asks_for_reading: bool) -> impl IntoView {
    let named = Language::all().map(|language| (language.code(), language.name()));
    let options = options([("", t!("language-automatic"))].into_iter().chain(named));
    view! {
        <Form class="card form" action=paths::Account>
            <Hidden name="do" value="profile" />
            <Hidden name="was" />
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
