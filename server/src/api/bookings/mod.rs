//! The caller's own bookings.

pub mod code;
mod shapes;

use app::{
    problem::Problem,
    request::{AppState, Json, Path, language, say},
};
use axum::{
    extract::{Query, State},
    response::Response,
};
use base::{
    Error,
    ids::{BookingId, TicketId},
    msg,
};
pub use shapes::Booking;
use shapes::{Bookings, NewBooking, NewCheckout, NewGuest, Paging};
use ticketing::{
    guests, orders,
    orders::{Agreement, Order, Status, Which},
    pricing::Method,
};

use super::{Answer, Owner, caller::Caller, idempotency};

/// Book seats
///
/// All or none. 409 `seat_taken`, `limit_exceeded`, `not_on_sale`, `email_not_confirmed`,
/// `seat_stranded`, `not_your_turn`, `no_price`, `type_sold_out`, `price_changed` or `terms_changed`, and with `count`,
/// `sold_out` or `not_together`; 422 `idempotency_key_reused` for a key that was used with another request.
///
/// An order that is paid online is `awaiting_payment`, and its buyer goes to `checkout_url`. If that is null, the
/// provider did not answer: the seats are kept until `pay_by`, and a replay or a new checkout asks again.
///
/// Signed out, it needs `guest` and a performance that takes `guests`, or it is a 401. The answer then has a
/// `booking_token`. So does a replay's, so a guest's key must be one that nobody can guess.
#[utoipa::path(
    post, path = "/api/v1/bookings", operation_id = "create_booking",
    params(("Idempotency-Key" = String, Header, description = "Send the same key again to retry safely.")),
    responses((
        status = 201, description = "Booked", body = Booking,
        headers(("Idempotent-Replayed" = String, description = "`true` if the key had made this booking before")),
    )),
)]
pub async fn create(
    State(app): State<AppState>,
    caller: Option<Caller>,
    idempotency::Key(key): idempotency::Key,
    Json(mut new): Json<NewBooking>,
) -> Answer<Response> {
    let guest = new.guest.take();
    match (&caller, &guest) {
        (None, None) => return Err(Error::SignedOut.into()),
        (Some(_), Some(_)) => return Err(Error::invalid("guest", msg!("api-guest-is-signed-in")).into()),
        _ => {}
    }
    let key = key.ok_or_else(|| Problem::new(400, "idempotency_key_missing", say(msg!("api-booking-needs-key"))))?;
    let details = guest.as_ref().map(NewGuest::details);
    let customer = match caller {
        Some(Caller(account)) => account,
        None => guests::for_request(&key, details.unwrap_or_default().email)?,
    };
    let new = new.name_places(&app).await?;
    let agreed = Agreement {
        total: new.expected_total,
        starts_at: new.expected_starts_at,
        cancel_until: new.expected_cancel_until,
        refunds: None,
        marks: None,
    };
    let (performance, language) = (new.performance_id.parse()?, language::stated());
    let channel = new.via.as_deref().and_then(|via| via.parse().ok());
    let order = Order { key, performance, choices: new.choices()?, seats: new.wanted()?, channel, agreed, language };
    let orders::Receipt { mut booking, replayed } = app.storefront.book(customer, details, &order).await?;
    if booking.status == Status::AwaitingPayment && !booking.awaits_code() {
        // The booking stands, whatever becomes of this.
        booking = app.storefront.pay(customer, booking.id, booking.method).await.unwrap_or(booking);
    } else if !replayed && guest.is_none() {
        return Ok(idempotency::created(replayed, Booking::from(booking)));
    }
    let booking_token = match guest {
        Some(_) => Some(guests::keys::issue_token(&app.db, booking.id).await?),
        None => None,
    };
    Ok(idempotency::created(replayed, Booking { booking_token, ..Booking::of(&app.db, booking).await? }))
}

/// Start or resume paying for a booking
///
/// Repeating it gives the same `checkout_url`, and another method closes the earlier one. 409 `deadline_passed` or
/// `ticket_cancelled`; 503 if the provider does not answer.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/checkout", operation_id = "start_checkout", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn start_checkout(
    State(app): State<AppState>,
    owner: Owner,
    Path(id): Path<BookingId>,
    Json(new): Json<NewCheckout>,
) -> Answer<Json<Booking>> {
    let customer = owner.of(id)?;
    let booking = app.storefront.pay(customer, id, Method::parse("payment_method", &new.payment_method)?).await?;
    Ok(Json(Booking::of(&app.db, booking).await?))
}

/// List your bookings, the newest first
#[utoipa::path(
    get, path = "/api/v1/bookings", operation_id = "list_bookings", params(Paging),
    responses((status = 200, description = "One page", body = Bookings)),
)]
pub async fn list(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Query(paging): Query<Paging>,
) -> Answer<Json<Bookings>> {
    let page = orders::list(&app.db, customer, paging.cursor).await?;
    let mut items = Vec::new();
    for booking in page.items {
        items.push(Booking::of(&app.db, booking).await?);
    }
    Ok(Json(Bookings { items, next: page.next.map(|id| id.to_string()) }))
}

/// Read one of your bookings
#[utoipa::path(
    get, path = "/api/v1/bookings/{id}", operation_id = "get_booking", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn get(State(app): State<AppState>, owner: Owner, Path(id): Path<BookingId>) -> Answer<Json<Booking>> {
    Ok(Json(Booking::of(&app.db, orders::get(&app.db, owner.of(id)?, id).await?).await?))
}

/// Cancel a booking
///
/// What was paid is refunded by the terms of the sale. Repeating it changes nothing. 409 `deadline_passed`,
/// `payment_pending` or `already_checked_in`.
#[utoipa::path(
    delete, path = "/api/v1/bookings/{id}", operation_id = "cancel_booking", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn cancel(State(app): State<AppState>, owner: Owner, Path(id): Path<BookingId>) -> Answer<Json<Booking>> {
    Ok(Json(app.storefront.cancel(owner.of(id)?, id, Which::All).await?.booking.into()))
}

/// Cancel one ticket
#[utoipa::path(
    delete, path = "/api/v1/bookings/{id}/tickets/{ticket_id}",
    params(("id" = String, Path), ("ticket_id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn cancel_ticket(
    State(app): State<AppState>,
    owner: Owner,
    Path((id, ticket)): Path<(BookingId, TicketId)>,
) -> Answer<Json<Booking>> {
    Ok(Json(app.storefront.cancel(owner.of(id)?, id, Which::One(ticket)).await?.booking.into()))
}
