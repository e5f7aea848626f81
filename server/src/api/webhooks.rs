//! Webhooks, and the log of their deliveries.

use app::request::{AppState, Json, Path};
use axum::{
    extract::{Query, State},
    http::StatusCode,
    response::Response,
};
use base::ids::WebhookId;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use site::webhooks::{self, deliveries};
use utoipa::{IntoParams, ToSchema};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    /// A public https address of up to 2,000 bytes.
    url: String,
    /// Such as `order.created`, `payment.received` and `ticket.checked_in`. All of them, if it is left out.
    events: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub struct Webhook {
    id: String,
    url: String,
    events: Vec<String>,
    /// For checking a delivery's signature, as Standard Webhooks describes.
    secret: String,
}

impl From<webhooks::Webhook> for Webhook {
    fn from(webhooks::Webhook { id, url, events, secret, .. }: webhooks::Webhook) -> Self {
        Self { id: id.to_string(), url, events, secret }
    }
}

/// Add a webhook
///
/// For admins.
#[utoipa::path(
    post, path = "/api/v1/webhooks", operation_id = "create_webhook", params(Key),
    responses((status = 201, description = "Added", body = Webhook)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewWebhook>,
) -> Answer<Response> {
    let events = new.events.unwrap_or_else(|| webhooks::EVENTS.map(str::to_owned).into());
    let added = webhooks::add(&app.db, actor, key.as_ref(), app.webhook_reach, &new.url, &events).await?;
    Ok(created(added.replayed, Webhook::from(added.record)))
}

#[derive(Serialize, ToSchema)]
pub struct Webhooks {
    items: Vec<Webhook>,
}

/// List the webhooks
///
/// For admins.
#[utoipa::path(
    get, path = "/api/v1/webhooks", operation_id = "list_webhooks",
    responses((status = 200, description = "All of them", body = Webhooks)),
)]
pub async fn list(State(app): State<AppState>, Caller(actor): Caller) -> Answer<Json<Webhooks>> {
    Ok(Json(Webhooks { items: webhooks::list(&app.db, actor).await?.into_iter().map(Webhook::from).collect() }))
}

/// Remove a webhook
///
/// For admins. What was still to be sent to it is never sent.
#[utoipa::path(
    delete, path = "/api/v1/webhooks/{id}", operation_id = "remove_webhook", params(("id" = String, Path)),
    responses((status = 204, description = "It is gone")),
)]
pub async fn remove(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<WebhookId>,
) -> Answer<StatusCode> {
    webhooks::remove(&app.db, actor, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Paging {
    /// The `next` of the page before.
    cursor: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct Deliveries {
    items: Vec<Delivery>,
    next: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct Delivery {
    /// The header `webhook-id`.
    id: String,
    r#type: String,
    booking_id: String,
    timestamp: DateTime<Utc>,
    delivered: bool,
    attempts: i32,
    /// Null once it has been delivered, or given up.
    next_attempt_at: Option<DateTime<Utc>>,
    /// Of the answer to the last attempt.
    last_status: Option<i32>,
    /// Why the last attempt had no answer: `private`, `timeout` or `connection`.
    last_failure: Option<String>,
}

/// List a webhook's deliveries
///
/// For admins. The newest come first, and they are kept for 30 days.
#[utoipa::path(
    get, path = "/api/v1/webhooks/{id}/deliveries", operation_id = "list_deliveries", params(("id" = String, Path), Paging),
    responses((status = 200, description = "Up to 50", body = Deliveries)),
)]
pub async fn deliveries(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<WebhookId>,
    Query(paging): Query<Paging>,
) -> Answer<Json<Deliveries>> {
    let webhook = webhooks::get(&app.db, actor, id).await?;
    let page = deliveries::list(&app.db, actor, webhook.id, paging.cursor).await?;
    let deliveries = page.items.into_iter().map(|delivery| Delivery {
        id: delivery.message_id.to_string(),
        r#type: delivery.event,
        booking_id: delivery.booking_id.to_string(),
        timestamp: delivery.happened_at,
        delivered: delivery.has_arrived,
        attempts: delivery.attempts,
        next_attempt_at: delivery.due_at,
        last_status: delivery.last_status,
        last_failure: delivery.last_failure,
    });
    Ok(Json(Deliveries { items: deliveries.collect(), next: page.next }))
}
