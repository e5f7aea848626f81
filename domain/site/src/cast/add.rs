//! Giving a show's cast their links.

use std::collections::HashSet;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::ShowId,
    msg, secret, text,
};
use links::Links;
use sqlx::PgPool;
use ticketing::cast;

use crate::channels::{self, Owner};

/// Of one show.
pub const MAX_MEMBERS: usize = 200;
const MAX_NAME: usize = 60;

/// From a document, a spreadsheet or a flyer. A comma may be part of a name.
pub fn pasted(typed: &str) -> Vec<&str> {
    typed.split(['\n', '\r', '\t', '、']).collect()
}

/// All or none. Returns how many are new: someone who is in the cast already keeps their links.
pub async fn add(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    show: ShowId,
    names: &[&str],
) -> Result<Created<usize>> {
    actor.require_for(Role::Operator, show)?;
    let mut names = tidied(names)?;
    let (mut tx, owner) = (db.begin().await?, Owner::Show(show));
    let claim = creation::claim(&mut tx, actor.id.0, key, &("cast", show, &names)).await?;
    if claim.replayed {
        return Ok(claim.with(0));
    }
    let title = owner.lock(&mut tx, actor).await?;
    let cast = cast::of_show(&mut *tx, actor, show).await?;
    let mut known: HashSet<_> = cast.iter().map(|member| identity(&member.name)).collect();
    names.retain(|name| known.insert(identity(name)));
    if cast.len() + names.len() > MAX_MEMBERS {
        return Err(Error::invalid("names", msg!("cast-too-many", most = MAX_MEMBERS)));
    }
    let mut entry = Entry::new(Action::AddedChannel, show.0, &title);
    for name in &names {
        // Those who booked by another kind of link were not told that anyone would see their names.
        let is_another_link = || Error::invalid("names", msg!("channel-exists-for-show", name));
        let id = channels::open(&mut tx, owner, name).await?.ok_or_else(is_another_link)?;
        sqlx::query!("update channel set cast_secret = $2 where id = $1", id.0, secret::generate())
            .execute(&mut *tx)
            .await?;
        entry = entry.with(Field::Name, name);
    }
    entry.record_if_changed(&mut tx, actor).await?;
    tx.commit().await?;
    channels::make_links_if_possible(db, links).await;
    Ok(claim.with(names.len()))
}

fn tidied(names: &[&str]) -> Result<Vec<String>> {
    let names = Vec::from_iter(names.iter().map(|name| text::one_line(name)).filter(|name| !name.is_empty()));
    let fault = match names.iter().find(|name| name.chars().count() > MAX_NAME) {
        Some(name) => msg!("cast-name-too-long", name = format!("{name:.20}"), most = MAX_NAME),
        None if names.is_empty() => msg!("cast-no-names"),
        None => return Ok(names),
    };
    Err(Error::invalid("names", fault))
}

/// "山田 太郎" is "山田太郎".
fn identity(name: &str) -> String {
    text::narrow(name).to_lowercase().split_whitespace().collect()
}
