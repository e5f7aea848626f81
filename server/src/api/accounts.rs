//! Accounts and sessions.

use app::web::{AppState, ClientAddress, session};
use axum::{Json, extract::State, http::StatusCode};
use domain::accounts;
use serde::{Deserialize, Serialize};
use tower_sessions::Session;
use utoipa::ToSchema;

use super::Answer;

#[derive(Deserialize, ToSchema)]
pub struct NewAccount {
    email: String,
    password: String,
    name: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Credentials {
    email: String,
    password: String,
}

#[derive(Serialize, ToSchema)]
pub struct Account {
    id: String,
    email: Option<String>,
    name: String,
    /// `customer`, `door`, `operator` or `admin`.
    role: &'static str,
}

/// Open an account and sign in
///
/// 409 `email_taken` if the address has one.
#[utoipa::path(
    post, path = "/api/v1/accounts", security(()),
    responses((status = 201, description = "Signed in", body = Account, headers(("Set-Cookie" = String)))),
)]
pub async fn sign_up(
    State(app): State<AppState>,
    cookie: Session,
    ClientAddress(from): ClientAddress,
    Json(new): Json<NewAccount>,
) -> Answer<(StatusCode, Json<Account>)> {
    let details = accounts::SignUp { name: &new.name, email: &new.email, password: &new.password };
    Ok((StatusCode::CREATED, signed_in(&cookie, app.foyer.sign_up(from, details).await?).await?))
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
    signed_in(&cookie, app.foyer.sign_in(from, &given.email, &given.password).await?).await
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

async fn signed_in(cookie: &Session, account: accounts::Account) -> Answer<Json<Account>> {
    session::begin(cookie, &account).await?;
    Ok(Json(Account {
        id: account.id.to_string(),
        email: account.email.map(|email| email.to_string()),
        name: account.name,
        role: account.role.name(),
    }))
}
