//! Limiting a member of staff to some shows, as for a visiting company.

use base::{
    Error, Result,
    actor::{Actor, Role, Shows},
    audit::{Action, Entry, Field},
    ids::{AccountId, ShowId},
    messages::{ToValue, Translated, Value},
    msg, secret,
};
use sqlx::{PgConnection, PgPool, types::Json};

use crate::{Account, account};

/// Choosing none is a mistake, and never means all.
pub async fn only(db: &PgPool, chosen: &[ShowId]) -> Result<Shows> {
    let found = sqlx::query_scalar!("select id from show where id = any($1) order by id", chosen as _);
    let found: Vec<ShowId> = found.fetch_all(db).await?;
    if !(1..=Shows::MOST).contains(&found.len()) {
        return Err(Error::invalid("show", msg!("limit-choose-shows", most = Shows::MOST)));
    }
    Ok(Some(found.iter().map(|show| show.0).collect::<Vec<_>>()).into())
}

/// Changes whenever the limit does.
pub fn edition(shows: Shows) -> String {
    secret::digest(&format!("{:?}", shows.only()))
}

/// Customers have no limit to show.
pub async fn member(db: &PgPool, actor: Actor, id: AccountId) -> Result<Account> {
    actor.require(Role::Admin)?;
    Some(super::load(db, id).await?).filter(|account| account.role != Role::Customer).ok_or_else(AccountId::not_found)
}

/// False if it was like this already. `seen` is the edition that the change was made from.
pub async fn set(db: &PgPool, actor: Actor, id: AccountId, seen: Option<&str>, shows: Shows) -> Result<bool> {
    let mut tx = db.begin().await?;
    let old = account::lock_other(&mut tx, actor, id).await?;
    if old.role == Role::Customer {
        return Err(Error::Stale(msg!("limit-not-staff")));
    }
    if old.shows == shows {
        return Ok(false);
    }
    Error::unless_current(seen, edition(old.shows).as_str())?;
    replace(&mut tx, actor, &old, shows).await?;
    tx.commit().await?;
    Ok(true)
}

/// The account is locked.
pub(super) async fn replace(tx: &mut PgConnection, actor: Actor, old: &Account, shows: Shows) -> Result<()> {
    if old.shows == shows {
        return Ok(());
    }
    sqlx::query!("update account set shows = $2 where id = $1", old.id.0, shows.only()).execute(&mut *tx).await?;
    let (from, to) = (titles(tx, old.shows).await?, titles(tx, shows).await?);
    Entry::new(Action::ChangedShows, old.id.0, &old.name).change(Field::Shows, from, to).record(tx, actor).await
}

async fn titles(tx: &mut PgConnection, shows: Shows) -> Result<Value> {
    let Some(ids) = shows.only() else { return Ok(msg!("limit-every-show").to_value()) };
    let titles = sqlx::query_scalar!(
        r#"select translated(title, title_translations) as "title!: Json<Translated>"
           from show where id = any($1) order by id"#,
        ids as _,
    );
    Ok(Value::List(titles.fetch_all(tx).await?.iter().map(|title| title.to_value()).collect()))
}
