//! Accounts and sessions.

use app::request::{AppState, ClientAddress, Json, language, session};
use axum::{extract::State, http::StatusCode, response::Response};
use base::{Error, ids::CustomerId, messages::Language, msg};
use serde::{Deserialize, Serialize};
use ticketing::customers::{consent, consent::Source};
use tower_sessions::Session;
use utoipa::ToSchema;

use super::{
    Answer,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAccount {
    email: String,
    password: String,
    name: String,
    /// How the name is read. Kana are stored as full-width katakana.
    reading: Option<String>,
    phone: Option<String>,
    /// Of the account's mail and pages, such as `ja`. Without it, the one that `Accept-Language` asks for.
    language: Option<String>,
    /// True only if the person has asked for news by mail. It counts once the address is confirmed.
    news: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    email: String,
    password: String,
    /// For staff who have a second factor: the app's code, or a recovery code.
    code: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Account {
    id: String,
    email: Option<String>,
    name: String,
    reading: Option<String>,
    phone: Option<String>,
    /// Null unless its owner has stated one.
    language: Option<&'static str>,
    /// `customer`, `door`, `seller`, `operator` or `admin`.
    role: &'static str,
}

/// Open an account and sign in
///
/// 409 `email_taken` if the address has one.
#[utoipa::path(
    post, path = "/api/v1/accounts", security(()), params(Key),
    responses((status = 201, description = "Signed in", body = Account, headers(("Set-Cookie" = String)))),
)]
pub async fn sign_up(
    State(app): State<AppState>,
    cookie: Session,
    ClientAddress(from): ClientAddress,
    Key(key): Key,
    Json(new): Json<NewAccount>,
) -> Answer<Response> {
    let details = accounts::SignUp { name: &new.name, email: &new.email, password: &new.password };
    let extras = accounts::Extras {
        reading: new.reading.as_deref().unwrap_or_default(),
        phone: new.phone.as_deref().unwrap_or_default(),
        language: new.language.as_deref().map(Language::parse).transpose()?.or_else(language::stated),
    };
    let account = app.storefront.sign_up(from, key.as_ref(), details, extras, None).await?;
    if new.news == Some(true) && !account.replayed {
        consent::record(&app.db, CustomerId(account.record.id.0), true, Source::SignUp, None).await?;
    }
    session::begin(&cookie, &account.record).await?;
    Ok(created(account.replayed, Account::from(account.record)))
}

/// Sign in
#[utoipa::path(
    post, path = "/api/v1/session", security(()),
    responses((status = 200, description = "Signed in", body = Account, headers(("Set-Cookie" = String)))),
)]
pub async fn sign_in(
    State(app): State<AppState>,
    cookie: Session,
    ClientAddress(from): ClientAddress,
    Json(given): Json<Credentials>,
) -> Answer<Json<Account>> {
    let account = app.storefront.sign_in(from, &given.email, &given.password).await?;
    if account.has_second_factor {
        let code = given.code.ok_or_else(|| Error::invalid("code", msg!("second-factor-enter-lead")))?;
        app.storefront.prove_second_factor(&account, &code).await?;
    }
    session::begin_proved(&cookie, &account).await?;
    Ok(Json(account.into()))
}

/// Sign out
#[utoipa::path(
    delete, path = "/api/v1/session", security(()),
    responses((status = 204, description = "Signed out", headers(("Set-Cookie" = String)))),
)]
pub async fn sign_out(cookie: Session) -> Answer<StatusCode> {
    session::end(&cookie).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl From<accounts::Account> for Account {
    fn from(account: accounts::Account) -> Self {
        Self {
            id: account.id.to_string(),
            email: account.email.map(|email| email.to_string()),
            name: account.name,
            reading: account.reading,
            phone: account.phone,
            language: account.language.map(Language::code),
            role: account.role.name(),
        }
    }
}
