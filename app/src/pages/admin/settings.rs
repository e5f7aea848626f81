//! The site's name, currency and contact details.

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
                    <button class="button primary">"Save"</button>
                </Form>
            </div>
        }
    })
}

pub async fn save(visit: Visit, fields: Fields) -> Reply {
    let settings =
        site::Settings { name: fields.get("name"), currency: fields.get("currency"), contact: fields.get("contact") };
    match site::change(visit.db(), visit.actor()?, settings).await {
        Ok(()) => Done::Saved.see("/admin/settings"),
        Err(error) => page(visit, fields.refused(error)?).await,
    }
}
