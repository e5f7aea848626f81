//! The checkout's routes, and serving its server functions to islands and to plain forms alike.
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
use base::{Error, limits::Lane::*};
use leptos::{prelude::provide_context, server_fn::ServerFn};
use serde::de::DeserializeOwned;

use super::{
    actions::{CancelTickets, ConfirmBooking, HoldBestSeats, HoldSeats, Next, ReleaseSeats},
    choose, review,
};
use crate::{
    problem::Problem,
    request::{Audience, BODY_LIMIT, Reply, Right::*, Route, Visit, accepts_html, see},
};

pub fn routes() -> impl Iterator<Item = Route> {
    let action =
        |path, lane, right| Route::new(Method::POST, path, post(run), lane, right).serving(Audience::FormsAndIslands);
    [
        Route::get(choose::page, Browsing, Anyone),
        // Whoever holds seats must reach the form that confirms them, however many are browsing.
        Route::get(review::page, Holding, SignedIn),
        // These three send a stranger to sign in themselves, so that the choice of seats is kept.
        action(HoldSeats::PATH, Holding, Anyone),
        action(HoldBestSeats::PATH, Holding, Anyone),
        action(ConfirmBooking::PATH, Confirming, Anyone),
        action(ReleaseSeats::PATH, Holding, SignedIn),
        action(CancelTickets::PATH, Holding, SignedIn),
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

async fn read<T: DeserializeOwned>(response: Response) -> base::Result<T> {
    let body = to_bytes(response.into_body(), 2 * BODY_LIMIT).await.map_err(Error::internal)?;
    serde_json::from_slice(&body).map_err(Error::internal)
}
