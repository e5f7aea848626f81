//! The language switch. The browser remembers the choice, so it works signed out and changes no account.

use axum::{
    extract::State,
    http::header,
    response::{AppendHeaders, IntoResponse},
};
use axum_extra::routing::TypedPath;
use base::{Error, messages::Language};
use tower_sessions::cookie::{Cookie, SameSite, time::Duration};
use url::Url;

use super::auth::AccountForm;
use crate::request::{AppState, Fields, Reply, language, paths, see};

pub async fn switch(
    paths::SwitchLanguage(code): paths::SwitchLanguage,
    State(app): State<AppState>,
    fields: Fields,
) -> Reply {
    let chosen = Language::find(&code).ok_or(Error::NotFound("page"))?;
    let form: AccountForm = fields.read()?;
    remembering(Some(chosen), &app.links.generator.addresses.site, see(form.next().unwrap_or(paths::WhatsOn::PATH)))
}

/// `reply`, with the cookie that holds the choice. None takes the cookie away.
pub(super) fn remembering(chosen: Option<Language>, public_url: &Url, reply: Reply) -> Reply {
    let cookie = Cookie::build((language::COOKIE, chosen.map_or("", Language::code)))
        .path("/")
        .max_age(if chosen.is_some() { Duration::days(365) } else { Duration::ZERO })
        .same_site(SameSite::Lax)
        .http_only(true)
        .secure(public_url.scheme() == "https");
    Ok((AppendHeaders([(header::SET_COOKIE, cookie.to_string())]), reply?).into_response())
}
