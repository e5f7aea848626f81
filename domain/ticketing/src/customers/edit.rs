//! Adding a record, changing it and deleting it.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::CustomerId,
    msg, person, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Record, record};

const MOST_TAGS: usize = 20;

/// As typed.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Details<'a> {
    pub name: &'a str,
    pub reading: &'a str,
    pub email: &'a str,
    pub phone: &'a str,
    pub notes: &'a str,
    /// With commas between them.
    pub tags: &'a str,
}

#[derive(Default)]
struct Parsed {
    name: String,
    reading: Option<String>,
    email: Option<Email>,
    phone: Option<String>,
    notes: String,
    tags: Vec<String>,
}

impl Details<'_> {
    fn parse(self, old: &Parsed) -> Result<Parsed> {
        let email = match self.email.trim() {
            "" => None,
            // Its spelling stays, even if it would be stored in another today.
            typed if old.email.as_ref().is_some_and(|email| email.as_str() == typed) => old.email.clone(),
            typed => Some(Email::parse(typed)?),
        };
        let (reading, phone) = (person::reading(self.reading)?, person::phone(self.phone)?);
        let name = match (&reading, &email, &phone) {
            (None, None, None) => text::line("name", self.name, 200)?,
            _ => text::optional_line("name", self.name, 200)?.unwrap_or_default(),
        };
        Ok(Parsed { name, reading, email, phone, notes: notes(self.notes)?, tags: tags(self.tags)? })
    }
}

fn notes(typed: &str) -> Result<String> {
    text::paragraphs("note", typed, 2_000)
}

fn tags(typed: &str) -> Result<Vec<String>> {
    let mut tags = Vec::new();
    for tag in text::narrow(typed).split([',', '、']) {
        tags.extend(text::optional_line("tags", tag, 40)?);
    }
    tags.sort();
    tags.dedup();
    if tags.len() > MOST_TAGS {
        return Err(Error::invalid("tags", msg!("customer-too-many-tags", most = MOST_TAGS)));
    }
    Ok(tags)
}

impl From<&Record> for Parsed {
    fn from(record: &Record) -> Self {
        let Record { name, reading, email, phone, notes, tags, .. } = record.clone();
        Self { name, reading, email, phone, notes, tags }
    }
}

impl Parsed {
    fn entry(&self, action: Action, id: CustomerId, old: &Self) -> Entry {
        Entry::new(action, id.0, record::shown(&self.name))
            .change(Field::Name, &old.name, &self.name)
            .change(Field::Reading, &old.reading, &self.reading)
            .change(Field::Email, old.email.as_ref().map(Email::as_str), self.email.as_ref().map(Email::as_str))
            .change(Field::Phone, &old.phone, &self.phone)
            .change(Field::Note, &old.notes, &self.notes)
            .change(Field::Tags, &old.tags, &self.tags)
    }

    async fn write(&self, tx: &mut PgConnection, id: CustomerId) -> Result<()> {
        sqlx::query!(
            "insert into customer (id, name, reading, email, phone, notes, tags, written_at)
             values ($1, $2, $3, $4, $5, $6, $7, now())
             on conflict (id) do update
             set name = $2, reading = $3, email = $4, phone = $5, notes = $6, tags = $7, written_at = now(),
                 version = customer.version + 1",
            id.0,
            self.name,
            self.reading,
            self.email.as_ref().map(Email::as_str),
            self.phone,
            self.notes,
            &self.tags,
        )
        .execute(tx)
        .await?;
        Ok(())
    }
}

/// For someone who has not booked.
pub async fn add(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    details: Details<'_>,
) -> Result<Created<CustomerId>> {
    actor.require(Role::Seller)?;
    let blank = Parsed::default();
    let new = details.parse(&blank)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("customer", details)).await?;
    let id = CustomerId(claim.record);
    if !claim.replayed {
        new.write(&mut tx, id).await?;
        new.entry(Action::AddedCustomer, id, &blank).record(&mut tx, actor).await?;
    }
    tx.commit().await?;
    Ok(claim.with(id))
}

/// That very record, merged or not. Of an account's, only the notes and tags are read. `seen` is the version that the
/// change was made from. False if nothing changes.
pub async fn change(
    db: &PgPool,
    actor: Actor,
    id: CustomerId,
    seen: Option<i32>,
    details: Details<'_>,
) -> Result<bool> {
    actor.require(Role::Seller)?;
    let mut tx = db.begin().await?;
    sqlx::query!("select from customer where id = $1 for no key update", id.0).execute(&mut *tx).await?;
    let customer = record::load(&mut *tx, id).await?;
    let record = customer.record(id)?;
    let old = Parsed::from(record);
    let new = if record.has_account {
        Parsed { notes: notes(details.notes)?, tags: tags(details.tags)?, ..Parsed::from(record) }
    } else {
        details.parse(&old)?
    };
    let entry = new.entry(Action::ChangedCustomer, id, &old);
    if entry.changes.is_empty() {
        return Ok(false);
    }
    Error::unless_current(seen, record.version)?;
    if record.is_unconfirmed && !(new.notes.is_empty() && new.tags.is_empty()) {
        return Err(Error::invalid("note", msg!("customer-unconfirmed-takes-no-notes")));
    }
    new.write(&mut tx, id).await?;
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// With their consents, and all that the audit log says of who they were. No booking or other record may name them.
pub async fn delete(tx: &mut PgConnection, ids: &[CustomerId]) -> Result<()> {
    use Action::*;
    let about_a_record =
        [AddedCustomer, ChangedCustomer, ExportedCustomer, MergedCustomer, ToldCustomersApart, UndidMerge];
    sqlx::query!(
        "with history as (update audit_entry set subject = $2, changes = '[]'
                          where subject_id = any($1) and action = any($3))
         delete from customer where id = any($1)",
        ids as _,
        Json(msg!("erased-customer")) as _,
        &about_a_record.map(Action::name) as &[&str],
    )
    .execute(tx)
    .await?;
    Ok(())
}
