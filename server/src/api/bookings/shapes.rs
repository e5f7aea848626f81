//! A booking as the API takes and shows it.

use std::collections::BTreeMap;

use app::request::{AppState, say};
use base::{
    Error,
    ids::{BookingId, SeatId},
    msg, text,
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use ticketing::{
    guests, orders,
    orders::{Choices, Replies, SeatChoice, Status, Wanted},
    payments::checkout,
    pricing::{Method, STANDARD},
};
use utoipa::{IntoParams, ToSchema};

/// One of `seat_ids`, `tickets`, or `count` for the best seats that are side by side.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBooking {
    pub performance_id: String,
    #[schema(min_items = 1, max_items = 50)]
    pub seat_ids: Option<Vec<i64>>,
    #[schema(min_items = 1, max_items = 50)]
    pub tickets: Option<Vec<NewTicket>>,
    #[schema(minimum = 1, maximum = 50)]
    pub count: Option<usize>,
    /// With `count`. Any unless given.
    pub category: Option<String>,
    /// With `count`: one of the seats must be a wheelchair place. Otherwise none is.
    pub wheelchair: Option<bool>,
    /// `door` unless given, `card` or `konbini`. It must be one that the performance offers for the total.
    pub payment_method: Option<String>,
    /// A discount's code or a presale's.
    #[schema(max_length = 100)]
    pub code: Option<String>,
    /// The `via` in the address that a cast member's or a flyer's link led to.
    pub via: Option<String>,
    /// By the id of each of the performance's `questions`. For a tick, any text is a yes.
    #[serde(default)]
    pub answers: BTreeMap<String, String>,
    /// What the buyer said, if they were asked. With `false`, a wheelchair place is refused.
    pub needs_wheelchair_place: Option<bool>,
    /// The total that the buyer agreed to, in minor units. If it would be another, nothing is booked.
    pub expected_total: Option<i64>,
    /// The same for the start.
    pub expected_starts_at: Option<DateTime<Utc>>,
    /// The same for the deadline for cancelling.
    pub expected_cancel_until: Option<DateTime<Utc>>,
    /// Who is booking, for a caller that is signed out.
    pub guest: Option<NewGuest>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGuest {
    #[schema(max_length = 200)]
    name: String,
    email: String,
    #[schema(max_length = 200)]
    reading: Option<String>,
    #[schema(max_length = 40)]
    phone: Option<String>,
    /// They agree to be sent news, once the address is proved.
    #[serde(default)]
    news: bool,
}

impl NewGuest {
    pub fn details(&self) -> guests::Details<'_> {
        guests::Details {
            name: &self.name,
            email: &self.email,
            reading: self.reading.as_deref().unwrap_or_default(),
            phone: self.phone.as_deref().unwrap_or_default(),
            wants_news: self.news,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTicket {
    pub seat_id: Option<i64>,
    /// In place of `seat_id`: the name of an unreserved area.
    #[schema(max_length = 80)]
    pub area: Option<String>,
    /// The name of one of the performance's ticket types. `standard` unless given.
    #[serde(rename = "type")]
    #[schema(max_length = 40)]
    pub kind: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCheckout {
    /// `card`, `konbini`, or `door` to give up paying online.
    pub payment_method: String,
}

impl NewTicket {
    fn seat(&self) -> base::Result<SeatId> {
        self.seat_id.map(SeatId).ok_or_else(|| Error::invalid("tickets", msg!("api-seat-or-area")))
    }
}

impl NewBooking {
    /// Gives each ticket in an area a `seat_id` that stands for any of its places.
    pub async fn name_places(mut self, app: &AppState) -> base::Result<Self> {
        let mut counts = BTreeMap::new();
        for ticket in self.tickets.iter_mut().flatten() {
            let Some(area) = ticket.area.as_deref().map(text::narrow) else { continue };
            if ticket.seat_id.is_some() {
                return Err(Error::invalid("tickets", msg!("api-seat-or-area")));
            }
            let layout = app.storefront.snapshots.view(None, self.performance_id.parse()?, &[]).await?.layout;
            let count = counts.entry(area.clone()).or_insert(0);
            *count += 1;
            ticket.seat_id = layout.name_places(&area, *count)?.last().map(|place| place.0);
        }
        Ok(self)
    }

    pub fn choices(&self) -> base::Result<Choices> {
        let types = self.tickets.iter().flatten().map(|ticket| {
            let name = text::optional_line("type", ticket.kind.as_deref().unwrap_or_default(), 40)?;
            Ok((ticket.seat()?, name.unwrap_or_default()))
        });
        let code = text::optional_line("code", self.code.as_deref().unwrap_or_default(), 100)?;
        let method = self.payment_method.as_deref().map(|name| Method::parse("payment_method", name)).transpose()?;
        let types = types.collect::<base::Result<Vec<_>>>()?;
        let mut choices = Choices::new(types, &code.unwrap_or_default(), method.unwrap_or_default());
        let answers = self.answers.iter().map(|(id, answer)| match id.parse() {
            Ok(id) => Ok((id, answer.clone())),
            Err(_) => Err(Error::invalid("answers", msg!("question-not-asked"))),
        });
        choices.replies = Replies {
            to_questions: answers.collect::<base::Result<_>>()?,
            needs_wheelchair_place: self.needs_wheelchair_place,
        };
        Ok(choices)
    }

    pub fn wanted(self) -> base::Result<Wanted> {
        match (self.seat_ids, self.tickets, self.count) {
            (Some(seats), None, None) => Ok(SeatChoice::new(seats.into_iter().map(SeatId))?.into()),
            (None, Some(tickets), None) => {
                let seats = SeatChoice::new(tickets.iter().map(NewTicket::seat).collect::<base::Result<Vec<_>>>()?)?;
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
    pub id: String,
    pub reference: String,
    /// How the customer's name is read, if their account says.
    pub reading: Option<String>,
    pub performance_id: String,
    #[schema(format = DateTime)]
    pub starts_at: String,
    #[schema(format = DateTime)]
    pub cancel_until: String,
    /// `awaiting_payment` until it is paid online or has `expired`; `confirmed` while any ticket is, then `cancelled`.
    pub status: &'static str,
    pub currency: &'static str,
    /// All that it is charged now, with fees and less discounts. Every amount is in minor units.
    pub total: i64,
    /// Within the total: the order's, and those of its live tickets.
    pub fee: i64,
    /// Taken off its live tickets.
    pub discount: i64,
    /// Less refunds.
    pub paid: i64,
    /// Negative if the box office owes the customer.
    pub due: i64,
    /// `door`, `card` or `konbini`.
    pub payment_method: &'static str,
    /// While it awaits payment.
    #[schema(format = DateTime)]
    pub pay_by: Option<String>,
    /// The page on which to pay what is due, or a konbini's voucher. Null if there is none now.
    pub checkout_url: Option<String>,
    /// A guest's, which is `awaiting_payment` until the code that was mailed to them is given.
    pub needs_code: bool,
    /// Only in the answer to a guest's order. As the header `Booking-Token`, it opens this booking's routes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub booking_token: Option<String>,
    pub answers: Vec<Answer>,
    pub tickets: Vec<Ticket>,
}

/// Both are worded in the reader's language.
#[derive(Serialize, ToSchema)]
pub struct Answer {
    pub question: String,
    pub answer: String,
}

#[derive(Serialize, ToSchema)]
pub struct Ticket {
    pub id: String,
    /// Null in an unreserved area, which `zone` then names. Its `row` and `number` are empty.
    pub seat_id: Option<i64>,
    /// Only in an unreserved area: from 1, in order of booking. None is given twice.
    pub entry_number: Option<i32>,
    pub zone: String,
    pub row: String,
    pub number: String,
    /// `standard`, or the name of a ticket type.
    #[serde(rename = "type")]
    pub kind: String,
    /// Before its discount and its fee.
    pub price: i64,
    pub discount: i64,
    pub fee: i64,
    /// `awaiting_payment`, `confirmed`, `cancelled` or `expired`.
    pub status: &'static str,
    /// What the ticket's QR code holds. Null while the booking awaits payment, and if it expires.
    pub secret: Option<String>,
    /// The friend who has it. Its `secret` is then null.
    pub handed_to: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Bookings {
    pub items: Vec<Booking>,
    /// The `cursor` of the next page.
    pub next: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    pub cursor: Option<BookingId>,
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
            needs_code: booking.awaits_code(),
            booking_token: None,
            answers: (booking.answers.iter())
                .map(|each| Answer { question: say(&each.question), answer: say(&each.answer) })
                .collect(),
            reference: booking.reference,
            reading: booking.reading,
            tickets: (booking.tickets.into_iter())
                .map(|ticket| Ticket {
                    id: ticket.id.to_string(),
                    seat_id: (!ticket.place.is_unreserved()).then_some(ticket.seat_id.0),
                    entry_number: ticket.place.entry_number,
                    number: if ticket.place.is_unreserved() { String::new() } else { ticket.place.number },
                    zone: ticket.place.zone,
                    row: ticket.place.row,
                    kind: ticket.ticket_type.unwrap_or_else(|| STANDARD.to_owned()),
                    price: ticket.price.minor,
                    discount: ticket.discount.minor,
                    fee: ticket.fee.minor,
                    status: match ticket.cancelled_at {
                        Some(_) if status != Status::Expired => Status::Cancelled.name(),
                        _ => status.name(),
                    },
                    secret: matches!(status, Status::Confirmed | Status::Cancelled)
                        .then_some(ticket.secret)
                        .filter(|_| ticket.handed_to.is_none()),
                    handed_to: ticket.handed_to,
                })
                .collect(),
        }
    }
}
