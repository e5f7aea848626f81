//! The secret in a link. It is made when the link is sent, and only its hash is kept.

use base::{Error, Result, ids::AccountId, msg, secret};
use sqlx::PgExecutor;

use crate::Account;

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(type_name = "token_purpose", rename_all = "snake_case")]
pub enum Purpose {
    ConfirmAddress,
    ResetPassword,
    FirstAdmin,
}

pub async fn issue(db: impl PgExecutor<'_>, purpose: Purpose, to: Option<&Account>, hours: i32) -> Result<String> {
    let token = secret::generate();
    sqlx::query!(
        "insert into link_token (hash, purpose, account_id, expires_at, email)
         values ($1, $2, $3, now() + make_interval(hours => $4), $5)",
        secret::hash(&token),
        purpose,
        to.map(|account| account.id.0),
        hours,
        to.and_then(|account| account.email.as_ref()).map(crate::Email::as_str),
    )
    .execute(db)
    .await?;
    Ok(token)
}

/// The account that a live token was sent to. Its lock keeps the address as it is, within a transaction.
pub(super) async fn owner(db: impl PgExecutor<'_>, purpose: Purpose, token: &str) -> Result<AccountId> {
    sqlx::query_scalar!(
        "select account.id from link_token join account on account.id = account_id
         where hash = $1 and purpose = $2 and expires_at > now() and disabled_at is null
           and (link_token.email is null or link_token.email = account.email)
         for no key update of account",
        secret::hash(token),
        purpose,
    )
    .fetch_optional(db)
    .await?
    .ok_or_else(spent)
}

/// Uses a live token up, with all of its kind for the same account. Of two uses at once, one wins.
pub(super) async fn spend(db: impl PgExecutor<'_>, purpose: Purpose, token: &str) -> Result<()> {
    let hash = secret::hash(token);
    let deleted = sqlx::query_scalar!(
        "delete from link_token using link_token as used
         where used.hash = $1 and used.purpose = $2 and used.expires_at > now()
           and link_token.purpose = $2 and link_token.account_id is not distinct from used.account_id
         returning link_token.hash",
        hash,
        purpose,
    )
    .fetch_all(db)
    .await?;
    if deleted.contains(&hash) { Ok(()) } else { Err(spent()) }
}

fn spent() -> Error {
    Error::invalid("token", msg!("mailed-link-spent"))
}
