//! Scheduling and cancelling performances.

use std::collections::BTreeMap;

use app::web::{AppState, Path};
use axum::{Json, body::Bytes, extract::State, http::StatusCode};
use domain::{
    Error, box_office,
    hall_time::GivenTime,
    ids::PerformanceId,
    inventory::{self, Room, Terms},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Answer, caller::Caller};

/// A time without an offset is local to the hall.
#[derive(Deserialize, ToSchema)]
pub struct NewPerformance {
    show_id: String,
    hall_id: String,
    #[schema(example = "2027-04-01T19:00")]
    starts_at: String,
    /// `draft` unless given.
    status: Option<NewStatus>,
    /// As soon as it is published, unless given.
    sale_opens_at: Option<String>,
    /// When it starts, unless given.
    sale_closes_at: Option<String>,
    /// Until it starts, unless given.
    cancel_until: Option<String>,
    max_seats_per_customer: Option<i32>,
    needs_confirmed_email: Option<bool>,
    /// Refuses a hand-picked choice that leaves a single seat on its own, when another choice exists.
    no_single_gaps: Option<bool>,
    waiting_room: Option<WaitingRoom>,
    /// Category name to price in minor units, for every category. Free admission unless given.
    prices: Option<BTreeMap<String, i64>>,
}

#[derive(Deserialize, ToSchema)]
struct WaitingRoom {
    /// How many may shop at once.
    shoppers: u32,
    /// For how long each. 10 unless given.
    minutes: Option<u32>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum NewStatus {
    Draft,
    Published,
}

#[derive(Serialize, ToSchema)]
pub struct Performance {
    id: String,
    #[schema(format = DateTime)]
    starts_at: String,
    /// `draft`, `published`, `paused` or `cancelled`.
    status: &'static str,
    #[schema(format = DateTime)]
    sale_opens_at: Option<String>,
}

#[derive(Default, Deserialize, ToSchema)]
pub struct Cancellation {
    /// Quoted in the mail to each customer.
    reason: Option<String>,
}

impl From<inventory::Performance> for Performance {
    fn from(performance: inventory::Performance) -> Self {
        Self {
            id: performance.id.to_string(),
            starts_at: performance.starts_at.rfc3339(),
            status: performance.status.name(),
            sale_opens_at: performance.terms.sale_opens_at.map(|time| time.rfc3339()),
        }
    }
}

/// Schedule a performance
///
/// For operators.
#[utoipa::path(
    post, path = "/api/v1/performances", operation_id = "create_performance",
    responses((status = 201, description = "Scheduled", body = Performance)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Json(new): Json<NewPerformance>,
) -> Answer<(StatusCode, Json<Performance>)> {
    let time = |field, text: Option<String>| text.map(|text| GivenTime::parse(field, &text)).transpose();
    let new = inventory::NewPerformance {
        show: new.show_id.parse().map_err(|error: Error| Error::invalid("show_id", error.to_string()))?,
        hall: new.hall_id.parse().map_err(|error: Error| Error::invalid("hall_id", error.to_string()))?,
        starts_at: GivenTime::parse("starts_at", &new.starts_at)?,
        published: new.status == Some(NewStatus::Published),
        terms: Terms {
            sale_opens_at: time("sale_opens_at", new.sale_opens_at)?,
            sale_closes_at: time("sale_closes_at", new.sale_closes_at)?,
            cancel_until: time("cancel_until", new.cancel_until)?,
            max_seats_per_customer: new.max_seats_per_customer,
            needs_confirmed_email: new.needs_confirmed_email.unwrap_or_default(),
            no_single_gaps: new.no_single_gaps.unwrap_or_default(),
            waiting_room: (new.waiting_room)
                .map(|room| Room { shoppers: room.shoppers, minutes: room.minutes.unwrap_or(Room::USUAL_MINUTES) }),
            prices: new.prices.unwrap_or_default(),
        },
    };
    Ok((StatusCode::CREATED, Json(box_office::schedule(&app.db, &app.links.mint, actor, &new).await?.into())))
}

/// Cancel a performance
///
/// Cancels every booking and mails each customer once. Repeating it changes nothing. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/cancellation", operation_id = "cancel_performance",
    params(("id" = String, Path)), request_body = Option<Cancellation>,
    responses((status = 200, description = "Cancelled", body = Performance)),
)]
pub async fn cancel(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    body: Bytes,
) -> Answer<Json<Performance>> {
    let Cancellation { reason } = match &body[..] {
        [] => Cancellation::default(),
        json => serde_json::from_slice(json).map_err(|cause| Error::invalid("reason", cause.to_string()))?,
    };
    Ok(Json(box_office::call_off(&app.db, actor, id, &reason.unwrap_or_default()).await?.into()))
}
