//! What people say about themselves, and changing it.

use base::{
    Error, Result,
    actor::Actor,
    audit::{self, Action, Field},
    messages::Language,
    person, text,
};
use sqlx::PgPool;

/// What an account may have beside its name and address.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    pub reading: &'a str,
    pub phone: &'a str,
    /// Only one that its owner has stated. Without it, the account follows the browser and the site.
    pub language: Option<Language>,
}

pub(super) struct Profile {
    pub name: String,
    pub reading: Option<String>,
    pub phone: Option<String>,
    pub language: Option<Language>,
}

impl Profile {
    pub fn parse(name: &str, extras: Extras<'_>) -> Result<Self> {
        Ok(Self {
            name: text::line("name", name, 200)?,
            reading: person::reading(extras.reading)?,
            phone: person::phone(extras.phone)?,
            language: extras.language,
        })
    }
}

/// The account's bookings change with it, because the desk finds them by the account's details. One whose details
/// staff have corrected has a search text of its own, and keeps them. False if nothing changes.
pub async fn change_profile(db: &PgPool, actor: Actor, name: &str, extras: Extras<'_>) -> Result<bool> {
    let new = Profile::parse(name, extras)?;
    let mut tx = db.begin().await?;
    // An account closed meanwhile takes no new ones.
    sqlx::query!("select id from account where id = $1 and disabled_at is null for no key update", actor.id.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or(Error::SignedOut)?;
    let old = super::load(&mut *tx, actor.id).await?;
    if (&old.name, &old.reading, &old.phone, old.language) == (&new.name, &new.reading, &new.phone, new.language) {
        return Ok(false);
    }
    sqlx::query!(
        "with bookings as (
             update booking set name = $2, reading = $3, phone = $4, version = version + 1
             where id in (select id from booking
                          where customer_id = $1 and search_text is null
                            and (name, reading, phone) is distinct from ($2::text, $3::text, $4::text)
                          order by id for no key update))
         update account
         set name = $2, reading = $3, phone = $4, language = $5, search_text = person_search_text($2, $3, email, $4)
         where id = $1",
        actor.id.0,
        new.name,
        new.reading,
        new.phone,
        new.language.map(Language::code),
    )
    .execute(&mut *tx)
    .await?;
    audit::Entry::new(Action::ChangedDetails, actor.id.0, &new.name)
        .change(Field::Name, old.name, &new.name)
        .change(Field::Reading, old.reading, new.reading)
        .change(Field::Phone, old.phone, new.phone)
        .record_if_changed(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}
