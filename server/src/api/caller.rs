//! Who is calling: a bearer token, or else the session cookie.

use accounts::api_token;
use app::{
    problem::Problem,
    request::{AppState, language, session},
};
use axum::{
    extract::{FromRequestParts, OptionalFromRequestParts},
    http::{header, request::Parts},
};
use base::{Error, actor::Actor};
use tower_sessions::Session;

#[derive(Clone)]
pub struct Caller(pub Actor);

impl FromRequestParts<AppState> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Problem> {
        Ok(identify(parts, state).await?.ok_or(Error::SignedOut)?)
    }
}

impl OptionalFromRequestParts<AppState> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Option<Self>, Problem> {
        Ok(identify(parts, state).await?)
    }
}

/// A token needs none, since a program cannot give a code. Issuing one does.
pub async fn require_second_factor(parts: &Parts, state: &AppState) -> base::Result<()> {
    let Some(cookie) = parts.extensions.get::<Session>().filter(|_| bearer(parts).is_none()) else { return Ok(()) };
    session::require_second_factor(&session::account(cookie, state).await?.ok_or(Error::SignedOut)?, state)
}

fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// A wrong token is refused even where none is needed, so that its owner finds out.
async fn identify(parts: &Parts, state: &AppState) -> base::Result<Option<Caller>> {
    // The check of the route's right has looked the caller up already.
    if let Some(caller) = parts.extensions.get::<Caller>() {
        return Ok(Some(caller.clone()));
    }
    if let Some(terms) = state.links.terms_in_place_of_database() {
        let Some(token) = bearer(parts) else { return Ok(None) };
        let (actor, language) = terms.holder_of(token).ok_or(Error::SignedOut)?;
        language::learn_from_account(language);
        return Ok(Some(Caller(actor)));
    }
    if let Some(token) = bearer(parts) {
        let account = Box::pin(api_token::authenticate(&state.db, token)).await?.ok_or(Error::SignedOut)?;
        language::learn_from_account(account.language);
        return Ok(Some(Caller(account.actor())));
    }
    let Some(cookie) = parts.extensions.get::<Session>() else { return Ok(None) };
    Ok(session::account(cookie, state).await?.map(|account| Caller(account.actor())))
}
