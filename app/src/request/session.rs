//! The session, which holds who has signed in, or a guest's keys. It is written only at sign-in, at sign-out and when a
//! guest gets a key: a failed save would replace the answer to a booking that had committed.

use accounts::{Account, Login};
use base::{Error, Result, health::Part};
use serde::{Deserialize, Serialize};
use ticketing::guests::Keys;
use tower_sessions::Session;

use super::{AppState, Visit, language};

pub const COOKIE: &str = "zaseki";
const KEY: &str = "login";
const GUEST: &str = "guest";

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    login: Login,
    /// A code was given as well as the password.
    #[serde(default)]
    is_proved: bool,
}

/// Someone who has a second factor is signed in only once they have given its code.
pub async fn account(session: &Session, app: &AppState) -> Result<Option<Account>> {
    let account = read(session, app).await?.and_then(|(account, awaits_code)| (!awaits_code).then_some(account));
    language::learn_from_account(account.as_ref().and_then(|account| account.language));
    Ok(account)
}

/// The account whose password has been given, and whose code has not.
pub async fn awaiting_code(visit: &Visit) -> Result<Option<Account>> {
    Ok(read(&visit.session, &visit.state).await?.and_then(|(account, awaits_code)| awaits_code.then_some(account)))
}

async fn read(session: &Session, app: &AppState) -> Result<Option<(Account, bool)>> {
    if session.id().is_none() {
        return Ok(None);
    }
    let stored = app.health.relying_on(Part::Kv, session.get::<Stored>(KEY)).await?.map_err(kv_is_down)?;
    let Some(Stored { login, is_proved }) = stored else { return Ok(None) };
    Ok(app.storefront.resume(login).await?.map(|account| {
        let awaits_code = account.has_second_factor && !is_proved;
        (account, awaits_code)
    }))
}

/// After a password.
pub async fn begin(session: &Session, account: &Account) -> Result<()> {
    store(session, KEY, Stored { login: account.login(), is_proved: false }).await
}

/// After a code as well, or for someone who was signed in already.
pub async fn begin_proved(session: &Session, account: &Account) -> Result<()> {
    store(session, KEY, Stored { login: account.login(), is_proved: account.has_second_factor }).await
}

/// Once [`account`] has read the session, this asks kv nothing.
pub(super) async fn keys(session: &Session) -> Result<Option<Keys>> {
    if session.id().is_none() { Ok(None) } else { session.get(GUEST).await.map_err(kv_is_down) }
}

pub(super) async fn keep_keys(session: &Session, keys: &Keys) -> Result<()> {
    store(session, GUEST, keys).await
}

/// Under a new id, so that one planted earlier is worth nothing.
async fn store(session: &Session, key: &str, stored: impl Serialize) -> Result<()> {
    session.cycle_id().await.map_err(kv_is_down)?;
    session.insert(key, stored).await.map_err(kv_is_down)?;
    session.save().await.map_err(kv_is_down)
}

/// Once the site can take money online, refunds and settings need a second factor.
pub fn require_second_factor(account: &Account, app: &AppState) -> Result<()> {
    if app.storefront.has_provider() && !account.has_second_factor { Err(Error::NoSecondFactor) } else { Ok(()) }
}

pub async fn end(session: &Session) -> Result<()> {
    session.flush().await.map_err(kv_is_down)
}

fn kv_is_down(error: tower_sessions::session::Error) -> Error {
    tracing::debug!(%error, "the session store failed");
    Error::Down(Part::Kv)
}
