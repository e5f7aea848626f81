//! Putting guests on the list, and taking one off.

use std::collections::HashSet;

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{InvitationId, PerformanceId},
    msg, text,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::{MAX_GUESTS, Whose, erase, paste, reply};

#[derive(Debug, PartialEq)]
pub struct Added {
    pub count: usize,
    /// The names of those who were on the list already.
    pub repeats: Vec<String>,
}

/// Who is on the list. Someone with an address is known by it, and anyone else by their name and note.
#[derive(Default)]
struct Known {
    addresses: HashSet<Email>,
    names: HashSet<[String; 2]>,
}

impl Known {
    /// False for a repeat.
    fn insert(&mut self, name: &str, email: Option<&Email>, note: Option<&str>) -> bool {
        let is_a_new_name = self.names.insert([name, note.unwrap_or_default()].map(text::search_key));
        email.map_or(is_a_new_name, |email| self.addresses.insert(email.clone()))
    }
}

/// All or none. The log counts them and names nobody, so that erasing a guest leaves nothing.
pub async fn add(db: &PgPool, actor: Actor, id: PerformanceId, pasted: &str) -> Result<Added> {
    let mut tx = db.begin().await?;
    let (performance, listed) = super::lock(&mut tx, actor, Role::Operator, id).await?;
    reply::require_open(&performance)?;
    let mut known = Known::default();
    for guest in &listed {
        known.insert(&guest.name, guest.email.as_ref(), guest.note.as_deref());
    }
    let (new, repeats): (Vec<_>, Vec<_>) = (paste::read(pasted)?.into_iter())
        .partition(|guest| known.insert(&guest.name, guest.email.as_ref(), guest.note.as_deref()));
    let count = listed.len() + new.len();
    if count > MAX_GUESTS {
        return Err(Error::invalid("guests", msg!("guests-too-many", count, most = MAX_GUESTS)));
    }

    let (ids, names, emails, notes, seats): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (new.iter())
        .map(|guest| {
            let email = guest.email.as_ref().map(Email::as_str);
            (Uuid::now_v7(), guest.name.as_str(), email, guest.note.as_deref(), guest.seats)
        })
        .collect();
    sqlx::query!(
        "insert into invitation (performance_id, id, name, email, note, allowance)
         select $1, * from unnest($2::uuid[], $3::text[], $4::text[], $5::text[], $6::integer[])",
        id.0,
        &ids,
        names as _,
        emails as _,
        notes as _,
        &seats,
    )
    .execute(&mut *tx)
    .await?;
    let entry = Entry::new(Action::ChangedGuestList, id.0, &performance).change(Field::Guests, listed.len(), count);
    entry.record_if_changed(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(Added { count: new.len(), repeats: repeats.into_iter().map(|guest| guest.name).collect() })
}

/// The link in their invitation stops working. False if they were not on the list.
pub async fn remove(db: &PgPool, actor: Actor, performance: PerformanceId, id: InvitationId) -> Result<bool> {
    let mut tx = db.begin().await?;
    let (performance, listed) = super::lock(&mut tx, actor, Role::Operator, performance).await?;
    let Some(guest) = listed.iter().find(|guest| guest.id == id) else { return Ok(false) };
    if guest.is_seated() {
        return Err(Error::Stale(msg!("guest-is-seated")));
    }
    erase(&mut tx, Whose::Guest(id)).await?;
    let entry = Entry::new(Action::ChangedGuestList, performance.id.0, &performance);
    entry.change(Field::Guests, listed.len(), listed.len() - 1).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}
