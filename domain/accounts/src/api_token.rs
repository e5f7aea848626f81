//! Bearer tokens. A token acts as its account, with whatever role that has now. Whoever issued it
//! has seen it, so one that acts as somebody else works only while they are an admin of the whole site.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    error::OnConstraint,
    ids::{AccountId, ApiTokenId},
    msg, secret, text,
};
use sqlx::PgPool;
use uuid::Uuid;

use crate::Account;

pub struct ApiToken {
    pub id: ApiTokenId,
    pub name: String,
    pub owner: String,
    pub works: bool,
    pub created_at: chrono::DateTime<chrono::Utc>,
}

pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<ApiToken>> {
    actor.require(Role::Admin)?;
    Ok(sqlx::query_as!(
        ApiToken,
        r#"select token.id, token.name, account.name as owner, token.created_at,
                  exists (select from working_token where id = token.id) as "works!"
           from api_token as token join account on account.id = account_id order by token.created_at"#
    )
    .fetch_all(db)
    .await?)
}

/// Returns the token, which is not stored. Only the same `id` and `seed` give it again, so a form that is sent twice
/// issues one token and shows it both times. An account's tokens have names of their own.
pub async fn issue(
    db: &PgPool,
    actor: Actor,
    id: ApiTokenId,
    seed: Uuid,
    name: &str,
    acts_as: AccountId,
) -> Result<String> {
    actor.require(Role::Admin)?;
    let (name, token) = (text::line("name", name, 100)?, secret::grown_from(seed));
    let mut tx = db.begin().await?;
    sqlx::query!("select from account where id = $1 for no key update", acts_as.0).execute(&mut *tx).await?;
    let owner = super::load(&mut *tx, acts_as).await?;
    let earlier = sqlx::query!(
        r#"select (select hash from api_token where account_id = $1 and name = $2 limit 1) as namesake,
                  exists (select from audit_entry where subject_id = $3) as "is_used!""#,
        acts_as.0,
        name,
        id.0
    )
    .fetch_one(&mut *tx)
    .await?;
    match earlier.namesake {
        Some(hash) if hash == secret::hash(&token) => return Ok(token),
        Some(_) => return Err(Error::Stale(msg!("token-issued-already", name))),
        // Or a reload would bring back a token that has been revoked.
        None if earlier.is_used => return Err(Error::KeyReused),
        None => {}
    }
    sqlx::query!(
        "insert into api_token (id, account_id, name, hash, issued_by) values ($1, $2, $3, $4, $5)",
        id.0,
        acts_as.0,
        name,
        secret::hash(&token),
        actor.id.0,
    )
    .execute(&mut *tx)
    .await
    .on_constraint("api_token_pkey", || Error::KeyReused)?;
    audit::Entry::new(Action::IssuedToken, id.0, name).with(Field::ActsAs, owner.name).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(token)
}

/// False if it was gone already.
pub async fn revoke(db: &PgPool, actor: Actor, id: ApiTokenId) -> Result<bool> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let name = sqlx::query_scalar!("delete from api_token where id = $1 returning name", id.0)
        .fetch_optional(&mut *tx)
        .await?;
    let Some(name) = name else { return Ok(false) };
    audit::Entry::new(Action::RevokedToken, id.0, name).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

pub async fn authenticate(db: &PgPool, token: &str) -> Result<Option<Account>> {
    Ok(sqlx::query_as!(
        Account,
        r#"select id, email, name, reading, phone, language, role, shows, session_generation,
                  confirmed_at is not null as "confirmed!", false as "disabled!",
                  exists (select from second_factor where account_id = id) as "has_second_factor!"
           from account where id = (select account_id from working_token where hash = $1)"#,
        secret::hash(token),
    )
    .fetch_optional(db)
    .await?)
}

/// Makes `token` the key to an admin account that has no address and no password. For the command
/// line only, whose user holds the database's password anyway.
pub async fn install_for_automation(db: &PgPool, token: &str) -> Result<Actor> {
    let automation = Actor::new(AccountId(Uuid::max()), Role::Admin);
    let mut tx = db.begin().await?;
    sqlx::query!(
        "insert into account (id, name, role) values ($1, 'Automation', 'admin') on conflict do nothing",
        automation.id.0,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "insert into api_token (id, account_id, name, hash) values ($1, $1, 'zaseki up', $2)
         on conflict (id) do update set hash = excluded.hash",
        automation.id.0,
        secret::hash(token),
    )
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(automation)
}
