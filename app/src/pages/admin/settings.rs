//! The site's settings.

use base::{colour::Colour, messages::Language, site_settings, site_settings::Site};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Field, Form, Heading, Hidden, Select, TextArea, options},
    request::{Fields, Flash, Number, Reply, Stored, Visit, language, paths, t},
};

pub async fn page(_: paths::Settings, visit: Visit, fields: Fields) -> Reply {
    let fields = stored(&visit.site).draw(fields);
    visit.form(t!("settings"), fields, || {
        view! {
            <div class="narrow">
                <Heading title=t!("settings")>
                    <a class="button" href=paths::Logo>{t!("site-logo")}</a>
                </Heading>
                <Form class="card form">
                    <Hidden name="was" />
                    <Field name="name" label=t!("settings-name") required=true hint=t!("settings-name-hint") />
                    <Field
                        name="colour"
                        label=t!("settings-colour")
                        kind="color"
                        hint=t!("settings-colour-hint", usual = Colour::USUAL.to_string())
                    />
                    <Select
                        name="language"
                        label=t!("settings-language")
                        options=options(Language::all().map(|language| (language.code(), language.name())))
                        hint=t!("settings-language-hint")
                    />
                    <Field
                        name="currency"
                        label=t!("settings-currency")
                        required=true
                        hint=t!("settings-currency-hint")
                    />
                    <TextArea name="contact" label=t!("settings-contact") hint=t!("settings-contact-hint") />
                    <Select
                        name="reminders"
                        label=t!("settings-reminders")
                        options=options([(true, t!("settings-reminders-on")), (false, t!("settings-reminders-off"))])
                        hint=t!("settings-reminders-hint")
                    />
                    <Field
                        name="keep_days"
                        label=t!("settings-keep-days")
                        inputmode="numeric"
                        required=true
                        hint=t!("settings-keep-days-hint")
                    />
                    <Field
                        name="monthly_cost"
                        label=t!("settings-cost")
                        inputmode="decimal"
                        hint=t!("settings-cost-hint")
                    />
                    <button class="button primary">{t!("save")}</button>
                </Form>
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SettingsForm {
    name: String,
    colour: Option<String>,
    language: Option<String>,
    currency: String,
    contact: String,
    reminders: Option<bool>,
    keep_days: Number<i32>,
    monthly_cost: String,
}

pub async fn save(_: paths::Settings, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, site) = (visit.actor()?, site_settings::load(visit.db()).await?);
    let outcome = async {
        stored(&site).merge(&mut fields)?;
        let form: SettingsForm = fields.read()?;
        let settings = site_settings::Settings {
            name: &form.name,
            colour: form.colour.as_deref().map(Colour::parse).transpose()?,
            language: form.language.as_deref().map(Language::parse).transpose()?,
            currency: &form.currency,
            contact: &form.contact,
            sends_reminders: form.reminders,
            keep_days: *form.keep_days,
            monthly_cost: &form.monthly_cost,
            seen: Some(site.version),
        };
        let language = settings.language.unwrap_or(site.language);
        site_settings::change(visit.db(), actor, settings).await.inspect(|_| language::learn_from_site(language))
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Settings),
        Err(error) => page(paths::Settings, visit, fields.refused(error)?).await,
    }
}

fn stored(site: &Site) -> Stored {
    Stored::default()
        .with("name", t!("settings-the-name"), &site.name)
        .with("colour", t!("settings-the-colour"), site.colour)
        .with("language", t!("settings-the-language"), site.language.code())
        .with("currency", t!("settings-the-currency"), site.currency.code())
        .with("reminders", t!("settings-the-reminders"), site.sends_reminders)
        .with("keep_days", t!("settings-the-days"), site.keep_days)
        .with(
            "monthly_cost",
            t!("settings-the-cost"),
            site.monthly_cost.map(|cost| site.currency.amount(cost).figure()).unwrap_or_default(),
        )
        .with("contact", t!("settings-the-contact"), &site.contact)
}
