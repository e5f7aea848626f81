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
    msg, text,
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use ticketing::{
    orders,
    orders::{Agreement, Choices, Order, SeatChoice, Status, Wanted, Which},
    payments::checkout,
    pricing::{Method, STANDARD},
};
use utoipa::{IntoParams, ToSchema};

use super::{Answer, caller::Caller, idempotency};

/// One of `seat_ids`, `tickets`, or `count` for the best seats that are side by side.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBooking {
    performance_id: String,
    #[schema(min_items = 1, max_items = 50)]
    seat_ids: Option<Vec<i64>>,
    #[schema(min_items = 1, max_items = 50)]
    tickets: Option<Vec<NewTicket>>,
    #[schema(minimum = 1, maximum = 50)]
    count: Option<usize>,
    /// With `count`. Any unless given.
    category: Option<String>,
    /// With `count`: one of the seats must be a wheelchair place. Otherwise none is.
    wheelchair: Option<bool>,
    /// `door` unless given, `card` or `konbini`. It must be one that the performance offers for the total.
    payment_method: Option<String>,
    /// A discount code.
    #[schema(max_length = 100)]
    code: Option<String>,
    /// The total that the buyer agreed to, in minor units. If it would be another, nothing is booked.
    expected_total: Option<i64>,
    /// The same for the start.
    expected_starts_at: Option<DateTime<Utc>>,
    /// The same for the deadline for cancelling.
    expected_cancel_until: Option<DateTime<Utc>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTicket {
    seat_id: i64,
    /// The name of one of the performance's ticket types. `standard` unless given.
    #[serde(rename = "type")]
    #[schema(max_length = 40)]
    kind: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCheckout {
    /// `card`, `konbini`, or `door` to give up paying online.
    payment_method: String,
}

impl NewBooking {
    fn choices(&self) -> base::Result<Choices> {
        let types = self.tickets.iter().flatten().map(|ticket| {
            let name = text::optional_line("type", ticket.kind.as_deref().unwrap_or_default(), 40)?;
            Ok((SeatId(ticket.seat_id), name.unwrap_or_default()))
        });
        let code = text::optional_line("code", self.code.as_deref().unwrap_or_default(), 100)?;
        let method = self.payment_method.as_deref().map(|name| Method::parse("payment_method", name)).transpose()?;
        Ok(Choices::new(
            types.collect::<base::Result<Vec<_>>>()?,
            &code.unwrap_or_default(),
            method.unwrap_or_default(),
        ))
    }

    fn wanted(self) -> base::Result<Wanted> {
        match (self.seat_ids, self.tickets, self.count) {
            (Some(seats), None, None) => Ok(SeatChoice::new(seats.into_iter().map(SeatId))?.into()),
            (None, Some(tickets), None) => {
                let seats = SeatChoice::new(tickets.iter().map(|ticket| SeatId(ticket.seat_id)))?;
                if seats.len() < tickets.len() {
                    return Err(Error::invalid("tickets", msg!("api-seat-twice")));
                }
                Ok(seats.into())
            }
            (None, None, Some(count)) => {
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
    /// `awaiting_payment` until it is paid online or has `expired`; `confirmed` while any ticket is, then `cancelled`.
    status: &'static str,
    currency: &'static str,
    /// All that it is charged now, with fees and less discounts. Every amount is in minor units.
    total: i64,
    /// Within the total: the order's, and those of its live tickets.
    fee: i64,
    /// Taken off its live tickets.
    discount: i64,
    /// Less refunds.
    paid: i64,
    /// Negative if the box office owes the customer.
    due: i64,
    /// `door`, `card` or `konbini`.
    payment_method: &'static str,
    /// While it awaits payment.
    #[schema(format = DateTime)]
    pay_by: Option<String>,
    /// The page on which to pay what is due, or a konbini's voucher. Null if there is none now.
    checkout_url: Option<String>,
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
    /// `standard`, or the name of a ticket type.
    #[serde(rename = "type")]
    kind: String,
    /// Before its discount and its fee.
    price: i64,
    discount: i64,
    fee: i64,
    /// `awaiting_payment`, `confirmed`, `cancelled` or `expired`.
    status: &'static str,
    /// What the ticket's QR code holds. Null while the booking awaits payment, and if it expires.
    secret: Option<String>,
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

impl Booking {
    pub async fn of(db: &PgPool, booking: orders::Booking) -> base::Result<Self> {
        let offered = &booking.performance.terms.tariff.payment_methods;
        let can_have_one =
            booking.due().minor > 0 && offered.iter().chain([&booking.method]).any(|way| way.is_online());
        let live = if can_have_one { checkout::live(db, booking.id).await? } else { None };
        let checkout_url = live.filter(|checkout| checkout.amount == booking.due()).and_then(|checkout| checkout.url);
        Ok(Self { checkout_url, ..booking.into() })
    }
}

/// Without a `checkout_url`.
impl From<orders::Booking> for Booking {
    fn from(booking: orders::Booking) -> Self {
        let (status, order_fee) = (booking.status, if booking.has_ended() { 0 } else { booking.fee.minor });
        Self {
            id: booking.id.to_string(),
            performance_id: booking.performance.id.to_string(),
            starts_at: booking.performance.starts_at.rfc3339(),
            cancel_until: booking.cancel_until.rfc3339(),
            status: booking.status.name(),
            currency: booking.performance.currency.code(),
            total: booking.total().minor,
            fee: order_fee + booking.live_tickets().map(|ticket| ticket.fee.minor).sum::<i64>(),
            discount: booking.live_tickets().map(|ticket| ticket.discount.minor).sum(),
            paid: booking.paid().minor,
            due: booking.due().minor,
            payment_method: booking.method.name(),
            pay_by: booking.pay_by.map(|time| time.rfc3339()),
            checkout_url: None,
            reference: booking.reference,
            reading: booking.reading,
            tickets: (booking.tickets.into_iter())
                .map(|ticket| Ticket {
                    id: ticket.id.to_string(),
                    seat_id: Some(ticket.seat_id.0),
                    zone: ticket.place.zone,
                    row: ticket.place.row,
                    number: ticket.place.number,
                    kind: ticket.ticket_type.unwrap_or_else(|| STANDARD.to_owned()),
                    price: ticket.price.minor,
                    discount: ticket.discount.minor,
                    fee: ticket.fee.minor,
                    status: match ticket.cancelled_at {
                        Some(_) if status != Status::Expired => Status::Cancelled.name(),
                        _ => status.name(),
                    },
                    secret: matches!(status, Status::Confirmed | Status::Cancelled).then_some(ticket.secret),
                })
                .collect(),
        }
    }
}

/// Book seats
///
/// All or none. 409 `seat_taken`, `limit_exceeded`, `not_on_sale`, `email_not_confirmed`,
/// `seat_stranded`, `not_your_turn`, `no_price`, `type_sold_out`, `price_changed` or `terms_changed`, and with `count`,
/// `sold_out` or `not_together`; 422 `idempotency_key_reused` for a key that was used with another request.
///
/// An order that is paid online is `awaiting_payment`, and its buyer goes to `checkout_url`. If that is null, the
/// provider did not answer: the seats are kept until `pay_by`, and a replay or a new checkout asks again.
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
        refunds: None,
        marks: None,
    };
    let (performance, language) = (new.performance_id.parse()?, language::stated());
    let order =
        Order { key, performance, choices: new.choices()?, seats: new.wanted()?, channel: None, agreed, language };
    let orders::Receipt { mut booking, replayed } = app.storefront.book(customer, &order).await?;
    if booking.status == Status::AwaitingPayment {
        // The booking stands, whatever becomes of this.
        booking = app.storefront.pay(customer, booking.id, booking.method).await.unwrap_or(booking);
    } else if !replayed {
        return Ok(idempotency::created(replayed, Booking::from(booking)));
    }
    Ok(idempotency::created(replayed, Booking::of(&app.db, booking).await?))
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
    Caller(customer): Caller,
    Path(id): Path<BookingId>,
    Json(new): Json<NewCheckout>,
) -> Answer<Json<Booking>> {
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
pub async fn get(
    State(app): State<AppState>,
    Caller(customer): Caller,
    Path(id): Path<BookingId>,
) -> Answer<Json<Booking>> {
    Ok(Json(Booking::of(&app.db, orders::get(&app.db, customer, id).await?).await?))
}

/// Cancel a booking
///
/// What was paid is refunded by the terms of the sale. Repeating it changes nothing. 409 `deadline_passed`,
/// `payment_pending` or `already_checked_in`.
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
