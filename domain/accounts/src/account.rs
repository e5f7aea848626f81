//! An account, and what a session remembers of it.

use base::{
    Error, Result,
    actor::{Actor, Role, Shows},
    ids::AccountId,
    messages::Language,
    msg,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, PgPool};

use crate::Email;

#[derive(Clone, Debug)]
pub struct Account {
    pub id: AccountId,
    pub email: Option<Email>,
    /// Empty once the account is deleted.
    pub name: String,
    pub reading: Option<String>,
    pub phone: Option<String>,
    /// Only if its owner has stated one.
    pub language: Option<Language>,
    pub role: Role,
    pub shows: Shows,
    pub confirmed: bool,
    pub disabled: bool,
    pub has_second_factor: bool,
    pub(super) session_generation: i32,
}

/// All that a session holds. The rest is read afresh at each request, so that a new password, a
/// lost role or a disabled account takes effect at once on every app.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Login {
    pub(super) account: AccountId,
    pub(super) generation: i32,
}

impl Account {
    pub fn actor(&self) -> Actor {
        Actor { id: self.id, role: self.role, shows: self.shows }
    }

    pub fn login(&self) -> Login {
        Login { account: self.id, generation: self.session_generation }
    }
}

pub async fn load(db: impl PgExecutor<'_>, id: AccountId) -> Result<Account> {
    load_many(db, &[id]).await?.pop().ok_or_else(AccountId::not_found)
}

/// The account that has this address, in any of its spellings.
pub(super) async fn find(db: impl PgExecutor<'_>, typed: &str) -> Result<Option<AccountId>> {
    let found = sqlx::query_scalar!(
        "select id from account where email = any($1) order by array_position($1, email) limit 1",
        &Email::spellings(typed),
    );
    Ok(found.fetch_optional(db).await?)
}

/// The account behind a session, if that session still counts.
pub async fn resume(db: &PgPool, login: Login) -> Result<Option<Account>> {
    Ok(resume_all(db, &[login]).await?.pop().flatten())
}

pub async fn resume_all(db: impl PgExecutor<'_>, logins: &[Login]) -> Result<Vec<Option<Account>>> {
    let accounts = load_many(db, &Vec::from_iter(logins.iter().map(|login| login.account))).await?;
    let resume = |login: &Login| {
        let account = accounts.iter().find(|account| account.id == login.account)?;
        (!account.disabled && account.session_generation == login.generation).then(|| account.clone())
    };
    Ok(logins.iter().map(resume).collect())
}

pub(super) async fn load_many(db: impl PgExecutor<'_>, ids: &[AccountId]) -> Result<Vec<Account>> {
    Ok(sqlx::query_as!(
        Account,
        r#"select id, email, name, reading, phone, language, role, shows, session_generation,
                  confirmed_at is not null as "confirmed!", disabled_at is not null as "disabled!",
                  exists (select from second_factor where account_id = id) as "has_second_factor!"
           from account where id = any($1)"#,
        ids as _,
    )
    .fetch_all(db)
    .await?)
}

/// Nobody changes their own account, and of two admins who demote or limit each other at once the second is
/// refused. So a site always keeps an admin of the whole of it.
pub(super) async fn lock_other(tx: &mut PgConnection, actor: Actor, id: AccountId) -> Result<Account> {
    actor.require(Role::Admin)?;
    if id == actor.id {
        return Err(Error::invalid("account", msg!("ask-another-admin")));
    }
    sqlx::query!("select from account where id in ($1, $2) order by id for no key update", actor.id.0, id.0)
        .execute(&mut *tx)
        .await?;
    let me = load(&mut *tx, actor.id).await?;
    if me.disabled || !me.actor().is(Role::Admin) {
        return Err(Error::Forbidden);
    }
    load(tx, id).await
}
