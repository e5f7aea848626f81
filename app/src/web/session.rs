//! The session, which holds a [`Login`] and nothing else. It is written only at sign-in and
//! sign-out: a failed save would replace the answer to a booking that had committed.

use domain::{
    Error, Result,
    accounts::{self, Account, Login},
};
use sqlx::PgPool;
use tower_sessions::Session;

const KEY: &str = "login";

pub async fn account(session: &Session, db: &PgPool) -> Result<Option<Account>> {
    match session.get::<Login>(KEY).await.map_err(kv_is_down)? {
        Some(login) => accounts::resume(db, login).await,
        None => Ok(None),
    }
}

/// Under a new id, so that one planted earlier is worth nothing.
pub async fn begin(session: &Session, account: &Account) -> Result<()> {
    session.cycle_id().await.map_err(kv_is_down)?;
    session.insert(KEY, account.login()).await.map_err(kv_is_down)?;
    session.save().await.map_err(kv_is_down)
}

pub async fn end(session: &Session) -> Result<()> {
    session.flush().await.map_err(kv_is_down)
}

fn kv_is_down(error: tower_sessions::session::Error) -> Error {
    Error::Unavailable(error.into())
}
