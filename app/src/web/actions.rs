//! Serving the server functions to islands and to plain forms alike.
//!
//! Left to itself, Leptos reads a body of any size, answers every error with 500, and sends a
//! plain form back to its Referer. So it is always asked for JSON, which is then translated.

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::Request,
    http::{Method, header, request::Parts},
    response::{IntoResponse, Response},
    routing::post,
};
use domain::{Error, limits::Lane::*};
use leptos::{prelude::provide_context, server_fn::ServerFn};
use serde::de::DeserializeOwned;

use super::{Audience, BODY_LIMIT, Reply, Right::*, Route, Visit, failure::accepts_html, see};
use crate::{
    actions::{CancelTickets, ConfirmBooking, HoldBestSeats, HoldSeats, Next, ReleaseSeats},
    problem::Problem,
};

pub fn action_routes() -> impl Iterator<Item = Route> {
    let route =
        |path, lane, right| Route::new(Method::POST, path, post(run), lane, right).serving(Audience::FormsAndIslands);
    [
        // These three send a stranger to sign in themselves, so that the choice of seats is kept.
        route(HoldSeats::PATH, Holding, Anyone),
        route(HoldBestSeats::PATH, Holding, Anyone),
        route(ConfirmBooking::PATH, Confirming, Anyone),
        route(ReleaseSeats::PATH, Holding, SignedIn),
        route(CancelTickets::PATH, Holding, SignedIn),
    ]
    .into_iter()
}

async fn run(visit: Visit, mut parts: Parts, body: Bytes) -> Reply {
    let from_a_form = accepts_html(&parts.headers);
    parts.headers.remove(header::ACCEPT);
    let request = Request::from_parts(parts, Body::from(body));
    let context = move || provide_context(visit.clone());
    let response = leptos_axum::handle_server_fns_with_context(context, request).await.into_response();

    if !response.status().is_success() {
        Err(read::<Problem>(response).await?)
    } else if from_a_form {
        see(read::<Next>(response).await?.0)
    } else {
        Ok(response)
    }
}

async fn read<T: DeserializeOwned>(response: Response) -> domain::Result<T> {
    let body = to_bytes(response.into_body(), 2 * BODY_LIMIT).await.map_err(Error::internal)?;
    serde_json::from_slice(&body).map_err(Error::internal)
}
