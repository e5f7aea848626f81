//! The caller's own bookings.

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
    ids::{BookingId, SeatId, TicketId},
    msg,
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ticketing::{
    orders,
    orders::{Agreement, Order, SeatChoice, Wanted, Which},
};
use utoipa::{IntoParams, ToSchema};

use super::{Answer, caller::Caller, idempotency};

/// Either `seat_ids`, or `count` for the best seats that are side by side.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBooking {
    performance_id: String,
    #[schema(min_items = 1, max_items = 50)]
    seat_ids: Option<Vec<i64>>,
    #[schema(minimum = 1, maximum = 50)]
    count: Option<usize>,
    /// With `count`. Any unless given.
    category: Option<String>,
    /// With `count`: one of the seats must be a wheelchair place. Otherwise none is.
    wheelchair: Option<bool>,
    /// The total that the buyer agreed to, in minor units. If it would be another, nothing is booked.
    expected_total: Option<i64>,
    /// The same for the start.
    expected_starts_at: Option<DateTime<Utc>>,
    /// The same for the deadline for cancelling.
    expected_cancel_until: Option<DateTime<Utc>>,
}

impl NewBooking {
    fn wanted(self) -> base::Result<Wanted> {
        match (self.seat_ids, self.count) {
            (Some(seats), None) => Ok(SeatChoice::new(seats.into_iter().map(SeatId))?.into()),
            (None, Some(count)) => {
                let (category, wheelchair) = (self.category.unwrap_or_default(), self.wheelchair.unwrap_or_default());
                Ok(Wanted::Best(orders::party(count, &category, wheelchair)?))
            }
            _ => Err(Error::invalid("seat_ids", msg!("api-seats-or-count"))),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Booking {
    id: String,
    reference: String,
    /// How the customer's name is read, if their account says.
    reading: Option<String>,
    performance_id: String,
    #[schema(format = DateTime)]
    starts_at: String,
    #[schema(format = DateTime)]
    cancel_until: String,
    /// `confirmed` while any ticket is, then `cancelled`.
    status: &'static str,
    currency: &'static str,
    /// Of the confirmed tickets, in minor units.
    total: i64,
    tickets: Vec<Ticket>,
}

#[derive(Serialize, ToSchema)]
pub struct Ticket {
    id: String,
    /// May one day be null, for unreserved seating.
    seat_id: Option<i64>,
    zone: String,
    row: String,
    number: String,
    price: i64,
    /// `confirmed` or `cancelled`.
    status: &'static str,
    /// What the ticket's QR code holds.
    secret: String,
}

#[derive(Serialize, ToSchema)]
pub struct Bookings {
    items: Vec<Booking>,
    /// The `cursor` of the next page.
    next: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    cursor: Option<BookingId>,
}

impl From<orders::Booking> for Booking {
    fn from(booking: orders::Booking) -> Self {
        Self {
            id: booking.id.to_string(),
            performance_id: booking.performance.id.to_string(),
            starts_at: booking.performance.starts_at.rfc3339(),
            cancel_until: booking.cancel_until.rfc3339(),
            status: booking.status.name(),
            currency: booking.performance.currency.code(),
            total: booking.total().minor,
            reference: booking.reference,
            reading: booking.reading,
            tickets: (booking.tickets.into_iter())
                .map(|ticket| Ticket {
                    id: ticket.id.to_string(),
                    seat_id: Some(ticket.seat_id.0),
                    zone: ticket.place.zone,
                    row: ticket.place.row,
                    number: ticket.place.number,
                    price: ticket.price.minor,
                    status: if ticket.cancelled_at.is_some() { "cancelled" } else { "confirmed" },
                    secret: ticket.secret,
                })
                .collect(),
        }
    }
}

/// Book seats
///
/// All or none. 409 `seat_taken`, `limit_exceeded`, `not_on_sale`, `email_not_confirmed`,
/// `seat_stranded`, `not_your_turn`, `no_price`, `price_changed` or `terms_changed`, and with `count`,
/// `sold_out` or `not_together`; 422 `idempotency_key_reused` for a key that was used with another request.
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
    Caller(customer): Caller,
    idempotency::Key(key): idempotency::Key,
    Json(new): Json<NewBooking>,
) -> Answer<Response> {
    let key = key.ok_or_else(|| Problem::new(400, "idempotency_key_missing", say(msg!("api-booking-needs-key"))))?;
    let agreed = Agreement {
        total: new.expected_total,
        starts_at: new.expected_starts_at,
        cancel_until: new.expected_cancel_until,
        marks: None,
    };
    let (performance, language) = (new.performance_id.parse()?, language::stated());
    let order = Order { key, performance, seats: new.wanted()?, channel: None, agreed, language };
    let receipt = app.storefront.book(customer, &order).await?;
    Ok(idempotency::created(receipt.replayed, Booking::from(receipt.booking)))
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
    Ok(Json(Bookings {
        items: page.items.into_iter().map(Booking::from).collect(),
        next: page.next.map(|id| id.to_string()),
    }))
}

/// Read one of your bookings
#[utoipa::path(
    get, path = "/api/v1/bookings/{id}", operation_id = "get_booking", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn get(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<BookingId>,
) -> Answer<Json<Booking>> {
    Ok(Json(orders::get(&app.db, customer, id).await?.into()))
}

/// Cancel a booking
///
/// Repeating it changes nothing. 409 `deadline_passed` or `already_checked_in`.
#[utoipa::path(
    delete, path = "/api/v1/bookings/{id}", operation_id = "cancel_booking", params(("id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn cancel(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<BookingId>,
) -> Answer<Json<Booking>> {
    Ok(Json(app.storefront.cancel(customer, id, Which::All).await?.booking.into()))
}

/// Cancel one ticket
#[utoipa::path(
    delete, path = "/api/v1/bookings/{id}/tickets/{ticket_id}",
    params(("id" = String, Path), ("ticket_id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn cancel_ticket(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path((id, ticket)): Path<(BookingId, TicketId)>,
) -> Answer<Json<Booking>> {
    Ok(Json(app.storefront.cancel(customer, id, Which::One(ticket)).await?.booking.into()))
}
