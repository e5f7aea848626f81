//! Signing in with an address and a password.

use sqlx::PgPool;

use super::{Account, Email, password};
use crate::{Error, Result};

pub async fn sign_in(db: &PgPool, email: &str, typed_password: &str) -> Result<Account> {
    let email = Email::parse(email).map_err(|_| Error::WrongCredentials)?;
    let found =
        sqlx::query!("select id, password_hash, session_generation from account where email = $1", email.as_str())
            .fetch_optional(db)
            .await?;

    let hash = found.as_ref().and_then(|row| row.password_hash.clone());
    let matches = password::verify(typed_password, hash).await?;
    let row = found.filter(|_| matches).ok_or(Error::WrongCredentials)?;

    // Under the generation that was read with the hash, in case the password changed meanwhile.
    let login = super::Login { account: row.id, generation: row.session_generation };
    super::resume(db, login).await?.ok_or(Error::WrongCredentials)
}
