//! Setting a new password, with the old one or with a mailed link.

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{
    Account, Email,
    link_token::{self, Purpose},
    password::{self, NewPassword},
};
use crate::{Error, Result, actor::Actor, audit, ids::AccountId, outbox::Job};

/// Answers alike whether or not the address has an account.
pub async fn request_reset(db: &PgPool, email: &str) -> Result<()> {
    let email = Email::parse(email)?;
    let mut connection = db.acquire().await?;
    let account =
        sqlx::query_scalar!("select id from account where email = $1 and disabled_at is null", email.as_str())
            .fetch_optional(&mut *connection)
            .await?;
    if let Some(account) = account {
        Job::ResetPassword { account, request: Uuid::now_v7() }.enqueue(&mut connection).await?;
    }
    Ok(())
}

pub async fn check_reset_link(db: &PgPool, token: &str) -> Result<()> {
    link_token::owner(db, Purpose::ResetPassword, token).await.map(drop)
}

pub async fn reset_password(db: &PgPool, token: &str, new: &str) -> Result<Account> {
    let id = link_token::owner(db, Purpose::ResetPassword, token).await?;
    let hash = NewPassword::parse(new)?.hash().await?;

    let mut tx = db.begin().await?;
    link_token::spend(&mut *tx, Purpose::ResetPassword, token).await?;
    // The link reached its reader, which is all that confirming asks.
    sqlx::query!("update account set confirmed_at = coalesce(confirmed_at, now()) where id = $1", id.0)
        .execute(&mut *tx)
        .await?;
    let account = set_password(&mut tx, id, &hash).await?;
    tx.commit().await?;
    Ok(account)
}

pub async fn change_password(db: &PgPool, actor: Actor, current: &str, new: &str) -> Result<Account> {
    let new = NewPassword::parse(new)?;
    require_password(db, actor, current).await?;
    let hash = new.hash().await?;

    let mut tx = db.begin().await?;
    let account = set_password(&mut tx, actor.id, &hash).await?;
    tx.commit().await?;
    Ok(account)
}

/// Before a step that a borrowed session must not be enough for.
pub(crate) async fn require_password(db: &PgPool, actor: Actor, typed: &str) -> Result<()> {
    let stored =
        sqlx::query_scalar!("select password_hash from account where id = $1", actor.id.0).fetch_one(db).await?;
    if !password::verify(typed, stored).await? {
        return Err(Error::invalid("current_password", "This is not your current password."));
    }
    Ok(())
}

/// Ends every session and every reset link of the account.
async fn set_password(tx: &mut PgConnection, id: AccountId, hash: &str) -> Result<Account> {
    sqlx::query!("delete from link_token where account_id = $1 and purpose = 'reset_password'", id.0)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "update account set password_hash = $2, session_generation = session_generation + 1
         where id = $1",
        id.0,
        hash,
    )
    .execute(&mut *tx)
    .await?;
    let account = super::load(&mut *tx, id).await?;
    audit::Entry::new("Set a new password", id.0, &account.name).record(tx, account.actor()).await?;
    Ok(account)
}
