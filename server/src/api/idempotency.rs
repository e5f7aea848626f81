//! The headers that make a retry safe.

use app::{problem::Problem, request::Json};
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::{AppendHeaders, IntoResponse, Response},
};
use base::idempotency_key::IdempotencyKey;
use serde::Serialize;
use utoipa::IntoParams;

#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
pub struct Key(
    /// Send the same key again to retry safely.
    #[param(value_type = Option<String>)]
    pub Option<IdempotencyKey>,
);

impl<S: Sync> FromRequestParts<S> for Key {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let given = parts.headers.get("idempotency-key").filter(|key| !key.is_empty());
        Ok(Self(given.map(|key| IdempotencyKey::parse(key.to_str().unwrap_or_default())).transpose()?))
    }
}

pub fn replayed(replayed: bool) -> AppendHeaders<Option<(&'static str, &'static str)>> {
    AppendHeaders(replayed.then_some(("idempotent-replayed", "true")))
}

/// A replay answers as the first request did, and says that it is one.
pub fn created(was_replayed: bool, body: impl Serialize) -> Response {
    (StatusCode::CREATED, replayed(was_replayed), Json(body)).into_response()
}
