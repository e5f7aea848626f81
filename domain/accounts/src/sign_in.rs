//! Signing in with an address and a password.

use base::{Error, Result};
use sqlx::PgPool;

use crate::{Account, account, password};

pub async fn sign_in(db: &PgPool, email: &str, typed_password: &str) -> Result<Account> {
    let id = account::find(db, email).await?;
    let found = sqlx::query!("select id, password_hash, session_generation from account where id = $1", id as _)
        .fetch_optional(db)
        .await?;

    let hash = found.as_ref().and_then(|row| row.password_hash.clone());
    let matches = password::verify(typed_password, hash).await?;
    let row = found.filter(|_| matches).ok_or(Error::WrongCredentials)?;

    // Under the generation that was read with the hash, in case the password changed meanwhile.
    let login = super::Login { account: row.id, generation: row.session_generation };
    super::resume(db, login).await?.ok_or(Error::WrongCredentials)
}
