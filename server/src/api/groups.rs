//! A group's booking.

use app::request::{AppState, Json, Path};
use axum::{extract::State, response::Response};
use base::{
    Error,
    hall_time::GivenTime,
    ids::{PerformanceId, SeatId},
    msg,
};
use serde::Deserialize;
use ticketing::{
    box_office::Contact,
    groups,
    groups::{Seats, Terms},
    orders::SeatChoice,
};
use utoipa::ToSchema;

use super::{
    Answer,
    bookings::Booking,
    caller::Caller,
    idempotency::{Key, created},
};

/// One of `seat_ids`, `count` or `all_free`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGroup {
    /// The organisation's.
    #[schema(max_length = 200)]
    name: String,
    #[schema(max_length = 200)]
    reading: Option<String>,
    #[schema(max_length = 40)]
    phone: Option<String>,
    #[schema(max_length = 254)]
    email: Option<String>,
    /// For staff only, such as whom to ask for.
    #[schema(max_length = 500)]
    note: Option<String>,
    /// Of its mail. The site's unless given.
    language: Option<String>,
    /// As many as fit in a body of 64 KB. A blocked one is refused.
    #[schema(min_items = 1)]
    seat_ids: Option<Vec<i64>>,
    /// So many in neighbouring rows, without wheelchair places.
    #[schema(minimum = 1, maximum = 50_000)]
    count: Option<usize>,
    /// Every seat that is free.
    all_free: Option<bool>,
    /// With `count` or `all_free`. Any unless given.
    category: Option<String>,
    /// For each seat, in minor units. The usual prices unless given. A group pays no fees.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    price: Option<i64>,
    /// How many of the seats cost nothing.
    free_places: Option<usize>,
    /// When it lapses, unless it has been paid or confirmed. No later than the start, and without an offset on the
    /// hall's clock. If this is left out, the booking is confirmed at once.
    provisional_until: Option<String>,
    /// In minor units. If the total would be another, nothing is booked.
    expected_total: Option<i64>,
}

impl NewGroup {
    fn seats(&self) -> base::Result<Seats<'_>> {
        match (&self.seat_ids, self.count, self.all_free.unwrap_or(false), self.category.as_deref()) {
            (Some(seats), None, false, None) => {
                Ok(Seats::These(SeatChoice::for_staff(seats.iter().copied().map(SeatId))?))
            }
            (None, Some(count), false, category) => Ok(Seats::Together { count, category }),
            (None, None, true, category) => Ok(Seats::AllFree { category }),
            _ => Err(Error::invalid("seat_ids", msg!("api-group-seats"))),
        }
    }

    fn contact(&self) -> Contact<'_> {
        let [reading, phone, email, note, language] =
            [&self.reading, &self.phone, &self.email, &self.note, &self.language]
                .map(|given| given.as_deref().unwrap_or_default());
        Contact { record: None, name: &self.name, reading, phone, email, note, language }
    }
}

/// Book for a group
///
/// Up to the whole hall, all or none. A provisional booking is `awaiting_payment` until its `pay_by`, and paying all of
/// it confirms it. 409 `seat_taken`, `seat_blocked`, `sold_out`, `no_price`, `not_on_sale` or `price_changed`. For
/// sellers.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/groups", operation_id = "create_group", params(("id" = String, Path), Key),
    responses((status = 201, description = "Booked", body = Booking)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(performance): Path<PerformanceId>,
    Key(key): Key,
    Json(new): Json<NewGroup>,
) -> Answer<Response> {
    let deadline =
        new.provisional_until.as_deref().map(|time| GivenTime::parse("provisional_until", time)).transpose()?;
    let group = groups::NewGroup {
        performance,
        seats: new.seats()?,
        contact: new.contact(),
        terms: Terms { price: new.price, free_places: new.free_places.unwrap_or(0), deadline },
        even_if_blocked: false,
        total: new.expected_total,
        seen: None,
    };
    let receipt = groups::make(&app.db, actor, key.as_ref(), &group).await?;
    Ok(created(receipt.replayed, Booking::from(receipt.booking)))
}
