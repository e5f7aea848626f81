//! A performance's seats, and blocking them.

use app::request::{AppState, Json, Path};
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Response},
};
use base::{
    hall_time::GivenTime,
    ids::{PerformanceId, SeatId},
};
use serde::{Deserialize, Serialize};
use site::storefront::{Opening, Snapshot};
use ticketing::stock::{SeatStatus, blocks, release_time::ReleaseTime};
use utoipa::ToSchema;

use super::{Answer, caller::Caller};

#[derive(Serialize, ToSchema)]
pub struct Seats<'a> {
    /// Of the prices.
    currency: &'a str,
    /// In reading order.
    seats: Vec<Seat<'a>>,
    /// Unreserved. Their places are not among the seats.
    areas: Vec<Area<'a>>,
}

#[derive(Serialize, ToSchema)]
pub struct Area<'a> {
    name: &'a str,
    category: &'a str,
    /// As a seat's.
    price: Option<i64>,
    capacity: usize,
    free: usize,
    /// Of the free places, for the `seat_ids` of a block or an allocation. Take the last, since sales take the first.
    free_ids: Vec<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct Seat<'a> {
    id: i64,
    zone: &'a str,
    row: &'a str,
    number: &'a str,
    category: &'a str,
    /// Of a standard ticket before fees, in minor units. Null while its category waits for a price, and the seat is `blocked`.
    price: Option<i64>,
    /// `wheelchair`, `companion` or `restricted_view`.
    mark: Option<&'a str>,
    x: f64,
    y: f64,
    /// `free`, `held`, `booked` or `blocked`. A seat that an outside seller has is `blocked`.
    status: &'a str,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Block {
    seat_ids: Vec<i64>,
    /// What staff see on the map. `house` unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// When the whole block of that name releases itself, no later than the start. Without an offset it is on the
    /// hall's clock. It moves with the start. Unless it is given, the block keeps any time that it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    release_at: Option<String>,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Asking {
    /// A presale's. The seats of the block that it opens are then `free`. A wrong one is a 422.
    code: Option<String>,
}

/// List a performance's seats
///
/// Others' changes may take a second to show. Only operators see a draft's seats.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/seats", operation_id = "list_seats", params(("id" = String, Path), Asking),
    security((), ("token" = []), ("session" = [])),
    responses((status = 200, description = "Every seat", body = Seats)),
)]
pub async fn list(
    State(app): State<AppState>,
    caller: Option<Caller>,
    Path(id): Path<PerformanceId>,
    Query(Asking { code }): Query<Asking>,
) -> Answer<Response> {
    let viewer = caller.map(|Caller(actor)| actor);
    let public = app.storefront.snapshots.view(viewer, id, &[]).await?;
    let opening = match code {
        Some(code) => app.storefront.try_presale_code(viewer, &[id], &code).await?.first().and_then(Opening::of),
        None => None,
    };
    let Snapshot { performance, layout, availability, .. } = app.storefront.opened(public, opening.as_ref()).await?;
    let areas = layout.areas().map(|(area, places)| {
        let free = places.iter().filter(|&&place| availability.status(place) == SeatStatus::Free);
        let free_ids: Vec<_> = free.map(|place| place.0).collect();
        Area {
            name: &area.name,
            category: &area.category,
            price: performance.price(&area.category).map(|price| price.minor),
            capacity: area.capacity,
            free: free_ids.len(),
            free_ids,
        }
    });
    let seats = layout.seats().filter(|(_, seat)| !seat.place.is_unreserved()).map(|(id, seat)| Seat {
        id: id.0,
        zone: &seat.place.zone,
        row: &seat.place.row,
        number: &seat.place.number,
        category: &seat.category,
        price: performance.price(&seat.category).map(|price| price.minor),
        mark: seat.mark.map(|mark| mark.code()),
        x: seat.at.x,
        y: seat.at.y,
        status: availability.status(id).name(),
    });
    Ok(Json(Seats { currency: performance.currency.code(), seats: seats.collect(), areas: areas.collect() })
        .into_response())
}

/// Block seats
///
/// All or none: 409 `seat_taken` if one is held, booked or allocated. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/blocks", operation_id = "block_seats", params(("id" = String, Path)),
    responses((status = 200, description = "Blocked", body = Block)),
)]
pub async fn block(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Json(block): Json<Block>,
) -> Answer<Json<Block>> {
    let seats: Vec<_> = block.seat_ids.iter().copied().map(SeatId).collect();
    let name = block.name.as_deref().unwrap_or(blocks::USUAL_NAME);
    let time = block.release_at.as_deref().map(|time| GivenTime::parse("release_at", time)).transpose()?;
    blocks::block_until(&app.db, actor, blocks::Dates::Only(id), &seats, name, time.map(ReleaseTime::At)).await?;
    Ok(Json(block))
}
