//! Asking someone who is signed in for their password again.

use base::{Error, Result, actor::Actor, msg};
use sqlx::PgPool;

use crate::password;

/// Before a step that a borrowed session must not be enough for. Returns the hash that matched.
pub async fn require_password(db: &PgPool, actor: Actor, typed: &str) -> Result<String> {
    let stored =
        sqlx::query_scalar!("select password_hash from account where id = $1", actor.id.0).fetch_one(db).await?;
    let matches = password::verify(typed, stored.clone()).await?;
    stored.filter(|_| matches).ok_or_else(wrong_password)
}

pub(super) fn wrong_password() -> Error {
    Error::invalid("current_password", msg!("wrong-current-password"))
}
