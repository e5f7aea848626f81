//! Money that staff take and give back.

use app::request::{AppState, Json, Path};
use axum::{extract::State, response::Response};
use base::{actor::Role, ids::BookingId};
use serde::Deserialize;
use ticketing::{
    ledger::Tender,
    payments::{
        desk,
        desk::{Refunding, Taking},
    },
};
use utoipa::ToSchema;

use super::{
    Answer,
    bookings::Booking,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPayment {
    /// `cash`, `terminal` or `transfer`.
    method: String,
    /// In minor units, and at most what is due.
    #[schema(minimum = 1)]
    amount: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRefund {
    /// In minor units, and at most what has been paid.
    #[schema(minimum = 1)]
    amount: i64,
    /// For staff only.
    #[schema(max_length = 200)]
    reason: Option<String>,
    /// `cash`, `terminal` or `transfer`, if staff pay it back by hand. Otherwise each part goes the way that it came.
    method: Option<String>,
}

/// Record a payment
///
/// Closes the buyer's payment page, if one is open. 409 `overpaid`, also if the buyer has just paid there. For door
/// staff, to whom each ticket's `secret` is null.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/payments", operation_id = "create_payment", params(("id" = String, Path), Key),
    responses((status = 201, description = "The booking", body = Booking)),
)]
pub async fn take(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<BookingId>,
    Key(key): Key,
    Json(new): Json<NewPayment>,
) -> Answer<Response> {
    let taking =
        Taking { booking: id, tender: Tender::parse_by_hand(&new.method)?, amount: new.amount, due_seen: None };
    let stop_paying = app.storefront.stop_paying(id);
    let taken = desk::take_instead(&app.db, actor, key.as_ref(), taking, stop_paying).await?;
    let may_print = actor.is_for(Role::Seller, taken.record.performance.show_id);
    let mut booking = Booking::of(&app.db, taken.record).await?;
    if !may_print {
        booking.tickets.iter_mut().for_each(|ticket| ticket.secret = None);
    }
    Ok(created(taken.replayed, booking))
}

/// Refund some of what was paid
///
/// What the house did not owe is also taken off the booking's total. Its tickets stay valid. 409 `over_refund`. For
/// operators.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/refunds", operation_id = "create_refund", params(("id" = String, Path), Key),
    responses((status = 201, description = "The booking", body = Booking)),
)]
pub async fn refund(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<BookingId>,
    Key(key): Key,
    Json(new): Json<NewRefund>,
) -> Answer<Response> {
    let refunding = Refunding {
        booking: id,
        amount: new.amount,
        reason: new.reason.as_deref().unwrap_or_default(),
        by_hand: new.method.as_deref().map(Tender::parse_by_hand).transpose()?,
        paid_seen: None,
    };
    let refunded = desk::refund(&app.db, actor, key.as_ref(), refunding).await?;
    Ok(created(refunded.replayed, Booking::of(&app.db, refunded.record).await?))
}
