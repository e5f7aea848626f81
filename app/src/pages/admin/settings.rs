//! The site's settings.

use base::{site_settings, site_settings::Site};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Done, Field, Form, Heading, Hidden, TextArea},
    request::{Fields, Number, Reply, Stored, Visit, paths},
};

pub async fn page(_: paths::Settings, visit: Visit, fields: Fields) -> Reply {
    let fields = stored(&visit.site).draw(fields);
    visit.form("Settings", fields, || {
        view! {
            <div class="narrow">
                <Heading title="Settings" />
                <Form class="card form">
                    <Hidden name="was" />
                    <Field
                        name="name"
                        label="Site name"
                        required=true
                        hint="On every page, and the sender of every mail."
                    />
                    <Field
                        name="currency"
                        label="Currency"
                        required=true
                        hint="A code such as JPY or EUR. Performances already scheduled keep theirs."
                    />
                    <TextArea name="contact" label="Contact details" hint="At the foot of every page and mail." />
                    <Field
                        name="keep_days"
                        label="Days that customers’ details are kept"
                        inputmode="numeric"
                        required=true
                        hint="Counted from the performance. Then they are erased for good, and the totals stay."
                    />
                    <Field
                        name="monthly_cost"
                        label="Monthly cost of running the site"
                        inputmode="decimal"
                        hint="The status page works out the cost per booking from it."
                    />
                    <button class="button primary">"Save"</button>
                </Form>
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SettingsForm {
    name: String,
    currency: String,
    contact: String,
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
            currency: &form.currency,
            contact: &form.contact,
            keep_days: *form.keep_days,
            monthly_cost: &form.monthly_cost,
            seen: Some(site.version),
        };
        site_settings::change(visit.db(), actor, settings).await
    };
    match outcome.await {
        Ok(()) => Done::Saved.see(paths::Settings),
        Err(error) => page(paths::Settings, visit, fields.refused(error)?).await,
    }
}

fn stored(site: &Site) -> Stored {
    Stored::default()
        .with("name", "The name", &site.name)
        .with("currency", "The currency", site.currency.code())
        .with("keep_days", "The number of days", site.keep_days)
        .with(
            "monthly_cost",
            "The cost",
            site.monthly_cost.map(|cost| site.currency.amount(cost).figure()).unwrap_or_default(),
        )
        .with("contact", "The contact", &site.contact)
}
