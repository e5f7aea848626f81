//! `POST /pay/stripe`, where Stripe says that something has happened.

use app::{
    problem::Problem,
    request::{AppState, Audience, Reply, Right, Route, paths::StripeWebhook, say},
};
use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::IntoResponse,
};
use base::{limits::Lane, msg};

pub fn route() -> Route {
    Route::post(hear, Lane::Confirming, Right::Anyone).serving(Audience::Programs)
}

async fn hear(_: StripeWebhook, State(app): State<AppState>, headers: HeaderMap, body: Bytes) -> Reply {
    let Some(payments) = &app.storefront.payments else { return Ok(StatusCode::NOT_FOUND.into_response()) };
    let signature = headers.get("stripe-signature").and_then(|header| header.to_str().ok()).unwrap_or_default();
    let notice = payments.verify(signature, &body);
    payments
        .hear(notice.ok_or_else(|| Problem::new(400, "bad_signature", say(msg!("webhook-is-not-signed"))))?)
        .await?;
    Ok(StatusCode::OK.into_response())
}
