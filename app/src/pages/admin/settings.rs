//! The site's settings.

use domain::{actor::Role, site};
use leptos::prelude::*;

use crate::{
    components::{Field, Form, Heading, TextArea},
    web::{Done, Fields, Reply, Visit},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    visit.staff(Role::Admin)?;
    let fields = fields
        .or("name", &visit.site.name)
        .or("currency", visit.site.currency.code())
        .or("keep_days", visit.site.keep_days)
        .or(
            "monthly_cost",
            visit.site.monthly_cost.map(|cost| visit.site.currency.amount(cost).figure()).unwrap_or_default(),
        )
        .or("contact", &visit.site.contact);
    visit.form("Settings", fields, || {
        view! {
            <div class="narrow">
                <Heading title="Settings" />
                <Form class="card form">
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

pub async fn save(visit: Visit, fields: Fields) -> Reply {
    let actor = visit.staff(Role::Admin)?;
    let outcome = async {
        let settings = site::Settings {
            name: fields.get("name"),
            currency: fields.get("currency"),
            contact: fields.get("contact"),
            keep_days: fields.number("keep_days")?,
            monthly_cost: fields.get("monthly_cost"),
        };
        site::change(visit.db(), actor, settings).await
    };
    match outcome.await {
        Ok(()) => Done::Saved.see("/admin/settings"),
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}
