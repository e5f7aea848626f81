//! Seats that outside sellers have.

use app::request::{AppState, Json, Path};
use axum::{
    extract::State,
    response::{IntoResponse, Response},
};
use base::ids::{AllocationId, PerformanceId, SeatId};
use serde::{Deserialize, Serialize};
use ticketing::{
    allocations,
    allocations::{Commission, Settling},
};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created, replayed},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAllocation {
    /// Up to 100 characters.
    seller: String,
    seat_ids: Vec<i64>,
    /// The percentage of its sales that the seller keeps: 0 to 100, with up to two decimals. 0 unless given.
    commission: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub struct Allocation {
    id: String,
    seller: String,
    commission: f64,
    /// How many were handed over.
    seats: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Returns {
    /// All its other seats count as sold.
    returned_seat_ids: Vec<i64>,
}

#[derive(Serialize, ToSchema)]
pub struct SettledAllocation {
    sold: i64,
    /// With those that were taken back earlier.
    returned: i64,
    /// The booking on which the seller's sales, less its commission, are due. Null if it sold nothing.
    booking_id: Option<String>,
}

/// Hand seats to an outside seller
///
/// Each at its standard advance price. All or none: 409 `seat_taken` unless each is free or blocked. To the public
/// they are `blocked` from then on. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/allocations", operation_id = "create_allocation",
    params(("id" = String, Path), Key),
    responses((status = 201, description = "Handed over", body = Allocation)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(performance): Path<PerformanceId>,
    Key(key): Key,
    Json(new): Json<NewAllocation>,
) -> Answer<Response> {
    let new = allocations::NewAllocation {
        performance,
        seller: &new.seller,
        commission: Commission::from_percent(new.commission.unwrap_or_default())?,
        seats: new.seat_ids.iter().copied().map(SeatId).collect(),
        block: None,
        seen: None,
    };
    let made = allocations::hand(&app.db, actor, key.as_ref(), &new).await?;
    let allocations::Allocation { id, seller, commission, seats, returned, .. } = made.record;
    let (id, commission, seats) = (id.to_string(), commission.percent(), seats + returned);
    Ok(created(made.replayed, Allocation { id, seller, commission, seats }))
}

/// Settle an allocation
///
/// The returned seats go back to their block, the waiting list or the public. The rest become one booking in the
/// seller's name. A second settlement is 409 `already_settled`. For operators.
#[utoipa::path(
    post, path = "/api/v1/allocations/{id}/settlement", operation_id = "settle_allocation",
    params(("id" = String, Path), Key),
    responses((status = 200, description = "Settled", body = SettledAllocation)),
)]
pub async fn settle(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(allocation): Path<AllocationId>,
    Key(key): Key,
    Json(returns): Json<Returns>,
) -> Answer<Response> {
    let returned: Vec<_> = returns.returned_seat_ids.into_iter().map(SeatId).collect();
    let settling = Settling { allocation, returned: &returned, sold: None };
    let settled = allocations::settle(&app.db, actor, key.as_ref(), settling).await?;
    let allocations::Allocation { seats: sold, returned, booking, .. } = settled.record;
    let body = SettledAllocation { sold, returned, booking_id: booking.map(|id| id.to_string()) };
    Ok((replayed(settled.replayed), Json(body)).into_response())
}
