//! Setting a new password, with the old one or with a mailed link.

use base::{
    Result,
    actor::Actor,
    audit::{self, Action},
    ids::AccountId,
    outbox::Job,
};
use sqlx::{PgConnection, PgPool};

use crate::{
    Account, Email, account, confirm,
    current_password::{require_password, wrong_password},
    link_token,
    link_token::Purpose,
    password::NewPassword,
    return_page,
};

/// Answers alike whether or not the address has an account. The link leads on to `next`.
pub async fn request_reset(db: &PgPool, email: &str, next: Option<&str>) -> Result<()> {
    let mut tx = db.begin().await?;
    let Some(account) = account::find(&mut *tx, Email::parse(email)?.as_str()).await? else { return Ok(()) };
    if !super::load(&mut *tx, account).await?.disabled {
        let request = return_page::new_request(&mut tx, next).await?;
        Job::ResetPassword { account, request }.enqueue(&mut tx).await?;
    }
    Ok(tx.commit().await?)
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
    confirm::mark_confirmed(&mut tx, id).await?;
    let account = set_password(&mut tx, id, &hash, None).await?;
    tx.commit().await?;
    Ok(account)
}

pub async fn change_password(db: &PgPool, actor: Actor, current: &str, new: &str) -> Result<Account> {
    let new = NewPassword::parse(new)?;
    let old = require_password(db, actor, current).await?;
    let hash = new.hash().await?;

    let mut tx = db.begin().await?;
    let account = set_password(&mut tx, actor.id, &hash, Some(old.as_str())).await?;
    tx.commit().await?;
    Ok(account)
}

/// Ends every session and every reset link of the account. `replacing` must still be its hash: an
/// invitation or a reset may have ended that password while the new one was being hashed.
async fn set_password(tx: &mut PgConnection, id: AccountId, hash: &str, replacing: Option<&str>) -> Result<Account> {
    sqlx::query!("delete from link_token where account_id = $1 and purpose = 'reset_password'", id.0)
        .execute(&mut *tx)
        .await?;
    let changed = sqlx::query!(
        "update account set password_hash = $2, session_generation = session_generation + 1
         where id = $1 and ($3::text is null or password_hash = $3)",
        id.0,
        hash,
        replacing,
    )
    .execute(&mut *tx)
    .await?;
    if changed.rows_affected() == 0 {
        return Err(wrong_password());
    }
    let account = super::load(&mut *tx, id).await?;
    audit::Entry::new(Action::SetPassword, id.0, &account.name).record(tx, account.actor()).await?;
    Ok(account)
}
