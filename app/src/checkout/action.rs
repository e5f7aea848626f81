//! Serving a server function to islands and to plain forms alike.
//!
//! Left to itself, Leptos reads a body of any size, answers every error with 500, and sends a
//! plain form back to its Referer. So it is always asked for JSON, which is then translated.

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::Request,
    http::{Method, header, request::Parts},
    response::{IntoResponse, Response},
};
use base::{Error, limits::Lane};
use leptos::{prelude::provide_context, server_fn::ServerFn};
use serde::de::DeserializeOwned;

use super::Next;
use crate::{
    problem::Problem,
    request::{Audience, BODY_LIMIT, Erased, Json, Reply, Right, Route, Visit, accepts_html, see},
};

impl Route {
    pub fn action<F: ServerFn<Output = Next>>(lane: Lane, right: Right) -> Self {
        Self::new(Method::POST, F::PATH, Erased::new(run), lane, right).serving(Audience::FormsAndIslands)
    }
}

async fn run(visit: Visit, mut parts: Parts, body: Bytes) -> Reply {
    let from_a_form = accepts_html(&parts.headers);
    parts.headers.remove(header::ACCEPT);
    let request = Request::from_parts(parts, Body::from(body));
    let context = move || provide_context(visit.clone());
    let response = leptos_axum::handle_server_fns_with_context(context, request).await.into_response();

    if !response.status().is_success() {
        return Err(read::<Problem>(response).await?);
    }
    let mut next = read::<Next>(response).await?;
    let flash = next.flash.take().map(|cookie| [(header::SET_COOKIE, cookie)]);
    Ok((flash, if from_a_form { see(next.path)? } else { Json(next).into_response() }).into_response())
}

async fn read<T: DeserializeOwned>(response: Response) -> base::Result<T> {
    let body = to_bytes(response.into_body(), 2 * BODY_LIMIT).await.map_err(Error::internal)?;
    serde_json::from_slice(&body).map_err(Error::internal)
}
