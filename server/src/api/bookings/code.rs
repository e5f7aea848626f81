//! The code that confirms a guest's booking.

use app::request::{AppState, Json, Path};
use axum::extract::State;
use base::ids::BookingId;
use serde::Deserialize;
use ticketing::{guests::code, orders};
use utoipa::ToSchema;

use super::Booking;
use crate::api::{Answer, Owner};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirmation {
    /// The six digits that were mailed.
    code: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Resending {
    /// In place of one that was mistyped.
    email: Option<String>,
}

/// Confirm a guest's booking with its code
///
/// One that is paid online then waits for a checkout. Repeating it changes nothing. 422 for a wrong code, and after
/// five of those until a new one is sent; 409 `deadline_passed`, `ticket_cancelled`, or `limit_exceeded` if the address
/// would have more than one customer may.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/confirmation", operation_id = "confirm_booking", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn enter(
    State(app): State<AppState>,
    owner: Owner,
    Path(id): Path<BookingId>,
    Json(given): Json<Confirmation>,
) -> Answer<Json<Booking>> {
    let booking = code::enter(&app.db, owner.of(id)?, id, &given.code).await?;
    Ok(Json(Booking::of(&app.db, booking).await?))
}

/// Mail a guest's code again
///
/// Nothing is sent once the booking needs none. 409 `limit_exceeded` after three mails; 422 on `email` if that inbox
/// has left five unanswered within a day.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/code", operation_id = "resend_code", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn send_again(
    State(app): State<AppState>,
    owner: Owner,
    Path(id): Path<BookingId>,
    Json(asked): Json<Resending>,
) -> Answer<Json<Booking>> {
    let owner = owner.of(id)?;
    app.storefront.send_code_again(owner, id, asked.email.as_deref()).await?;
    Ok(Json(Booking::of(&app.db, orders::get(&app.db, owner, id).await?).await?))
}
