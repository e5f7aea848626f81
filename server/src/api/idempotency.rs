//! The headers that make a retry safe.

use axum::{http::HeaderMap, response::AppendHeaders};
use domain::idempotency_key::IdempotencyKey;

pub fn key(headers: &HeaderMap) -> domain::Result<Option<IdempotencyKey>> {
    let given = headers.get("idempotency-key").filter(|key| !key.is_empty());
    given.map(|key| IdempotencyKey::parse(key.to_str().unwrap_or_default())).transpose()
}

pub fn replayed(replayed: bool) -> AppendHeaders<Option<(&'static str, &'static str)>> {
    AppendHeaders(replayed.then_some(("idempotent-replayed", "true")))
}
