//! The form that adds a record or changes one.

use accounts::Email;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    customers,
    customers::{Details, Record},
};

use super::finder::PersonFields;
use crate::{
    components::{Field, Form, Heading, Hidden, TextArea, back},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct RecordForm {
    name: String,
    reading: String,
    email: String,
    phone: String,
    note: String,
    tags: String,
}

impl RecordForm {
    fn details(&self) -> Details<'_> {
        let Self { name, reading, email, phone, note, tags } = self;
        Details { name, reading, email, phone, notes: note, tags }
    }
}

pub async fn new_page(_: paths::NewCustomer, visit: Visit, fields: Fields) -> Reply {
    draw(&visit, fields, None)
}

pub async fn add(_: paths::NewCustomer, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let form: RecordForm = fields.read()?;
        customers::add(visit.db(), visit.actor()?, Some(&fields.key()?), form.details()).await
    };
    match outcome.await {
        Ok(made) if made.replayed => Flash::info(t!("sent-before")).see(paths::Customer(made.record)),
        Ok(made) => Flash::good(t!("customer-added")).see(paths::Customer(made.record)),
        Err(error) => draw(&visit, fields.refused(error)?, None),
    }
}

pub async fn page(paths::EditCustomer(id): paths::EditCustomer, visit: Visit, fields: Fields) -> Reply {
    let customer = customers::get(visit.db(), visit.actor()?, id).await?;
    let record = customer.record(id)?;
    draw(&visit, stored(record).draw(fields), Some(record))
}

pub async fn save(paths::EditCustomer(id): paths::EditCustomer, visit: Visit, mut fields: Fields) -> Reply {
    let customer = customers::get(visit.db(), visit.actor()?, id).await?;
    let outcome = async {
        let record = customer.record(id)?;
        stored(record).merge(&mut fields)?;
        let form: RecordForm = fields.read()?;
        customers::change(visit.db(), visit.actor()?, id, Some(record.version), form.details()).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Customer(customer.id)),
        Err(error) => page(paths::EditCustomer(id), visit, fields.refused(error)?).await,
    }
}

fn stored(record: &Record) -> Stored {
    let stored = Stored::default().with("note", t!("customer-the-notes"), &record.notes);
    let stored = stored.with("tags", t!("customer-the-tags"), record.tags.join(", "));
    if record.has_account {
        return stored;
    }
    stored
        .with("name", t!("profile-the-name"), &record.name)
        .with("reading", t!("profile-the-reading"), record.reading.as_deref().unwrap_or_default())
        .with("phone", t!("profile-the-phone"), record.phone.as_deref().unwrap_or_default())
        .with("email", t!("customer-the-address"), record.email.as_ref().map_or("", Email::as_str))
}

fn draw(visit: &Visit, fields: Fields, record: Option<&Record>) -> Reply {
    let (title, back, button) = match record {
        Some(record) => (t!("customer-edit"), back(paths::Customer(record.id), say(record.shown_name())), t!("save")),
        None => (t!("customer-add"), back(paths::Customers, t!("customers-title")), t!("customer-add")),
    };
    let has_account = record.is_some_and(|record| record.has_account);
    let with_reading = visit.site.asks_for_reading() || fields.has("reading");
    visit.form(title.clone(), fields, move || {
        view! {
            <div class="narrow">
                <Heading title back />
                <Form class="card form">
                    <Hidden name="was" />
                    {match has_account {
                        true => view! { <p class="hint">{t!("customer-follows-account")}</p> }.into_any(),
                        false => view! { <PersonFields with_reading /> }.into_any(),
                    }}
                    <TextArea name="note" label=t!("customer-notes") hint=t!("customer-notes-hint") />
                    <Field name="tags" label=t!("customer-tags") hint=t!("customer-tags-hint") autocomplete="off" />
                    <button class="button primary">{button}</button>
                </Form>
            </div>
        }
    })
}
