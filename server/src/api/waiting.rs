//! A performance's waiting room and its waiting list.

use app::request::{AppState, Json, Path};
use axum::{extract::State, http::StatusCode, response::Response};
use base::{Error, actor::Actor, ids::PerformanceId};
use serde::{Deserialize, Serialize};
use ticketing::{orders, orders::hold, waiting_list, waiting_room::Position};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Serialize, ToSchema)]
pub struct RoomPlace {
    /// `early` before the sale opens, then `queued`, then `inside`, when the caller may book.
    status: &'static str,
    /// With `queued`. The next to go in has 1.
    place: Option<u32>,
    /// With `early`, until the opening. With `queued`, an estimate of the wait. With `inside`, what
    /// is left of the turn, or null if there is no room to pass.
    seconds: Option<u32>,
    ask_again_in_seconds: u32,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewParty {
    #[schema(minimum = 1, maximum = 50)]
    count: usize,
    /// One of the seats must be a wheelchair place.
    wheelchair: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Party {
    /// `waiting`, `offered`, `booked`, `lapsed`, or `closed` once the sale has ended.
    status: &'static str,
    count: i32,
    /// How many earlier parties are still waiting.
    ahead: i64,
    /// With `offered`: the seats that are being held. Book them as any others.
    seat_ids: Vec<i64>,
    #[schema(format = DateTime)]
    offered_until: Option<String>,
}

/// Take or keep a place in the waiting room
///
/// Ask again as the answer says: whoever is silent for 90 seconds loses their place.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/waiting-room", operation_id = "enter_waiting_room",
    params(("id" = String, Path)), responses((status = 200, description = "Where you stand", body = RoomPlace)),
)]
pub async fn enter_room(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<Json<RoomPlace>> {
    let position = app.storefront.enter_waiting_room(customer, id).await?;
    let (status, place, seconds) = match position {
        Position::Early { opens_in_seconds } => ("early", None, Some(opens_in_seconds)),
        Position::Queued { place, estimate_seconds } => ("queued", Some(place), Some(estimate_seconds)),
        Position::Inside { seconds_left } => ("inside", None, seconds_left),
        Position::Outside => ("outside", None, None),
    };
    Ok(Json(RoomPlace { status, place, seconds, ask_again_in_seconds: position.ask_again_in_seconds() }))
}

/// Give up your place or your turn
#[utoipa::path(
    delete, path = "/api/v1/performances/{id}/waiting-room", operation_id = "leave_waiting_room",
    params(("id" = String, Path)), responses((status = 204, description = "Left")),
)]
pub async fn leave_room(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<StatusCode> {
    app.storefront.leave_waiting_room(customer, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Join the waiting list
///
/// Joining again changes the party and keeps its place. 409 `not_sold_out` while there are enough
/// free seats, `limit_exceeded`, `not_on_sale` or `not_your_turn`.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/waiting-list", operation_id = "join_waiting_list",
    params(("id" = String, Path), Key), responses((status = 201, description = "On the list", body = Party)),
)]
pub async fn join_list(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<PerformanceId>,
    Key(key): Key,
    Json(new): Json<NewParty>,
) -> Answer<Response> {
    let party = orders::party(new.count, "", new.wheelchair.unwrap_or_default())?;
    let joined = app.storefront.join_waiting_list(customer, key.as_ref(), id, &party).await?;
    Ok(created(joined.replayed, describe(&app, customer, id).await?))
}

/// Read your entry on the waiting list
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/waiting-list", operation_id = "get_waiting_list_entry",
    params(("id" = String, Path)), responses((status = 200, description = "Your party", body = Party)),
)]
pub async fn entry(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<Json<Party>> {
    Ok(Json(describe(&app, customer, id).await?))
}

/// Leave the waiting list
///
/// Seats that were on offer pass on.
#[utoipa::path(
    delete, path = "/api/v1/performances/{id}/waiting-list", operation_id = "leave_waiting_list",
    params(("id" = String, Path)), responses((status = 204, description = "Left")),
)]
pub async fn leave_list(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<StatusCode> {
    app.storefront.leave_waiting_list(customer, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn describe(app: &AppState, customer: Actor, id: PerformanceId) -> base::Result<Party> {
    let entry = waiting_list::entry(&app.db, customer, id).await?.ok_or(Error::NotFound("party"))?;
    let offer = match entry.state {
        waiting_list::State::Offered => hold::current(&app.db, customer, id).await?,
        _ => None,
    };
    Ok(Party {
        status: entry.state.name(),
        count: entry.size,
        ahead: entry.ahead,
        offered_until: offer.as_ref().map(|offer| offer.expires_at.to_rfc3339()),
        seat_ids: offer.into_iter().flat_map(|offer| offer.seats).map(|seat| seat.0).collect(),
    })
}
