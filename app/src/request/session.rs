//! The session, which holds a [`Login`] and nothing else. It is written only at sign-in and
//! sign-out: a failed save would replace the answer to a booking that had committed.

use accounts::{Account, Login};
use base::{Error, Result, health::Part};
use tower_sessions::Session;

use super::{AppState, language};

pub const COOKIE: &str = "zaseki";
const KEY: &str = "login";

pub async fn account(session: &Session, app: &AppState) -> Result<Option<Account>> {
    if session.id().is_none() {
        return Ok(None);
    }
    match app.health.relying_on(Part::Kv, session.get::<Login>(KEY)).await?.map_err(kv_is_down)? {
        Some(login) => {
            let account = app.storefront.resume(login).await?;
            language::learn_from_account(account.as_ref().and_then(|account| account.language));
            Ok(account)
        }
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
    tracing::debug!(%error, "the session store failed");
    Error::Down(Part::Kv)
}
