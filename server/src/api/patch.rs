//! What every PATCH shares: versions as entity tags, and fields that `null` clears.

use std::{convert::Infallible, fmt::Display, str::FromStr};

use app::request::Json;
use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Deserializer, Serialize};

/// The versions that `If-Match` lists, or None if any will do.
pub struct IfMatch<V>(pub Option<Vec<V>>);

impl<S: Sync, V: FromStr> FromRequestParts<S> for IfMatch<V> {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let lists = parts.headers.get_all(header::IF_MATCH).iter().map(|value| value.to_str().unwrap_or_default());
        let tags: Vec<_> = lists.flat_map(|list| list.split(',')).map(str::trim).collect();
        // A proxy that compresses an answer marks its tag as weak.
        let versions = tags.iter().filter_map(|tag| tag.trim_start_matches("W/").trim_matches('"').parse().ok());
        Ok(Self((!tags.is_empty() && !tags.contains(&"*")).then(|| versions.collect())))
    }
}

pub fn tagged(version: impl Display, body: impl Serialize) -> Response {
    ([(header::ETAG, format!("\"{version}\""))], Json(body)).into_response()
}

/// Tells `null` from a field that was left out.
pub fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(input).map(Some)
}
