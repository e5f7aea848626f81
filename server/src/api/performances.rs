//! Scheduling, reading, changing and cancelling a performance.

use std::collections::BTreeMap;

use app::request::{AppState, Json, Path};
use axum::{body::Bytes, extract::State, response::Response};
use base::{
    Error, Result,
    actor::{Actor, is_operator},
    hall_time::{GivenTime, HallTime},
    ids::PerformanceId,
};
use serde::{Deserialize, Serialize};
use site::{publishing, publishing::Amendment};
use ticketing::{
    box_office,
    pricing::Tariff,
    programme,
    programme::{Room, Status, Terms, USUAL_LENGTH, performance},
    scheduling,
};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
    patch::{IfMatch, present, tagged},
    tariff::{Given, Shown, TicketType},
};

/// A time without an offset is local to the hall.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPerformance {
    show_id: String,
    hall_id: String,
    #[schema(example = "2027-04-01T19:00")]
    starts_at: String,
    /// Its length, for which it has the hall to itself. 120 unless given.
    minutes: Option<i32>,
    /// `draft` unless given.
    status: Option<NewStatus>,
    /// As soon as it is published, unless given.
    sale_opens_at: Option<String>,
    /// When it starts, unless given.
    sale_closes_at: Option<String>,
    /// Until it starts, unless given.
    cancel_until: Option<String>,
    max_seats_per_customer: Option<i32>,
    needs_confirmed_email: Option<bool>,
    /// Refuses a hand-picked choice that leaves a single seat on its own, when another choice exists.
    no_single_gaps: Option<bool>,
    waiting_room: Option<WaitingRoom>,
    /// Category name to price in minor units, for every category. Free admission unless given.
    prices: Option<BTreeMap<String, i64>>,
    /// The standard prices that differ on the day of the performance.
    on_the_day: Option<BTreeMap<String, i64>>,
    /// Besides the standard one. At most 20.
    ticket_types: Option<Vec<TicketType>>,
    /// For each ticket that has a price.
    ticket_fee: Option<i64>,
    order_fee: Option<i64>,
    /// In percent. Prices include it. 10 for yen and 0 otherwise, unless given.
    tax_rate: Option<f64>,
    /// That of the tickets, unless given.
    fee_tax_rate: Option<f64>,
    /// Any of `door`, `card` and `konbini`. `door` unless given.
    payment_methods: Option<Vec<String>>,
    /// What the house keeps of each paid ticket that a customer cancels.
    cancel_fee: Option<i64>,
    /// If false, a customer who cancels gets nothing back.
    refundable: Option<bool>,
}

/// What is left out stays as it is, and `null` clears what can be cleared. Deadlines that are left out move with the start.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PerformanceChanges {
    starts_at: Option<String>,
    minutes: Option<i32>,
    /// `draft`, `published` or `paused`.
    status: Option<String>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    sale_opens_at: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    sale_closes_at: Option<Option<String>>,
    /// For bookings that are made from now on.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    cancel_until: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i32>)]
    max_seats_per_customer: Option<Option<i32>>,
    needs_confirmed_email: Option<bool>,
    no_single_gaps: Option<bool>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<WaitingRoom>)]
    waiting_room: Option<Option<WaitingRoom>>,
    /// Only for the categories that it names.
    prices: Option<BTreeMap<String, i64>>,
    /// The standard prices that differ on the day of the performance.
    on_the_day: Option<BTreeMap<String, i64>>,
    /// Replaces them all.
    ticket_types: Option<Vec<TicketType>>,
    /// For each ticket that has a price.
    ticket_fee: Option<i64>,
    order_fee: Option<i64>,
    /// In percent. Prices include it.
    tax_rate: Option<f64>,
    /// That of the tickets, unless given.
    fee_tax_rate: Option<f64>,
    /// Any of `door`, `card` and `konbini`.
    payment_methods: Option<Vec<String>>,
    /// What the house keeps of each paid ticket that a customer cancels.
    cancel_fee: Option<i64>,
    /// If false, a customer who cancels gets nothing back.
    refundable: Option<bool>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WaitingRoom {
    /// How many may shop at once.
    shoppers: u32,
    /// For how long each. 10 unless given.
    minutes: Option<u32>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum NewStatus {
    Draft,
    Published,
}

#[derive(Serialize, ToSchema)]
pub struct Performance {
    id: String,
    show_id: String,
    hall_id: String,
    #[schema(format = DateTime)]
    starts_at: String,
    minutes: i32,
    /// `draft`, `published`, `paused` or `cancelled`.
    status: &'static str,
    #[schema(format = DateTime)]
    sale_opens_at: Option<String>,
    #[schema(format = DateTime)]
    sale_closes_at: Option<String>,
    #[schema(format = DateTime)]
    cancel_until: Option<String>,
    max_seats_per_customer: Option<i32>,
    needs_confirmed_email: bool,
    no_single_gaps: bool,
    waiting_room: Option<WaitingRoom>,
    currency: &'static str,
    prices: BTreeMap<String, i64>,
    /// The categories whose seats are off sale until they have a price.
    unpriced: Vec<String>,
    #[serde(flatten)]
    tariff: Shown,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancellation {
    /// Quoted in the mail to each customer.
    reason: Option<String>,
}

impl From<WaitingRoom> for Room {
    fn from(room: WaitingRoom) -> Self {
        Self { shoppers: room.shoppers, minutes: room.minutes.unwrap_or(Self::USUAL_MINUTES) }
    }
}

impl Performance {
    fn of(performance: programme::Performance, viewer: Option<Actor>) -> Self {
        let tariff = Shown::of(&performance, is_operator(viewer));
        let terms = performance.terms;
        Self {
            id: performance.id.to_string(),
            show_id: performance.show_id.to_string(),
            hall_id: performance.hall.id.to_string(),
            starts_at: performance.starts_at.rfc3339(),
            minutes: terms.minutes,
            status: performance.status.name(),
            sale_opens_at: terms.sale_opens_at.map(HallTime::rfc3339),
            sale_closes_at: terms.sale_closes_at.map(HallTime::rfc3339),
            cancel_until: terms.cancel_until.map(HallTime::rfc3339),
            max_seats_per_customer: terms.max_seats_per_customer,
            needs_confirmed_email: terms.needs_confirmed_email,
            no_single_gaps: terms.no_single_gaps,
            waiting_room: terms
                .waiting_room
                .map(|room| WaitingRoom { shoppers: room.shoppers, minutes: Some(room.minutes) }),
            currency: performance.currency.code(),
            prices: terms.prices,
            unpriced: performance.unpriced,
            tariff,
        }
    }
}

/// Schedule a performance
///
/// 409 `hall_busy` if it overlaps another in that hall. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances", operation_id = "create_performance", params(Key),
    responses((status = 201, description = "Scheduled", body = Performance)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewPerformance>,
) -> Answer<Response> {
    let new = scheduling::NewPerformance {
        show: new.show_id.parse().map_err(|error: Error| Error::invalid("show_id", error.message()))?,
        hall: new.hall_id.parse().map_err(|error: Error| Error::invalid("hall_id", error.message()))?,
        starts_at: GivenTime::parse("starts_at", &new.starts_at)?,
        published: new.status == Some(NewStatus::Published),
        terms: Terms {
            tariff: Given {
                on_the_day: new.on_the_day,
                ticket_types: new.ticket_types,
                ticket_fee: new.ticket_fee,
                order_fee: new.order_fee,
                tax_rate: new.tax_rate,
                fee_tax_rate: new.fee_tax_rate,
                payment_methods: new.payment_methods,
                cancel_fee: new.cancel_fee,
                refundable: new.refundable,
            }
            .applied_to(Tariff::default(), app.storefront.has_provider())?,
            minutes: new.minutes.unwrap_or(USUAL_LENGTH),
            sale_opens_at: time("sale_opens_at", new.sale_opens_at)?,
            sale_closes_at: time("sale_closes_at", new.sale_closes_at)?,
            cancel_until: time("cancel_until", new.cancel_until)?,
            max_seats_per_customer: new.max_seats_per_customer,
            needs_confirmed_email: new.needs_confirmed_email.unwrap_or_default(),
            no_single_gaps: new.no_single_gaps.unwrap_or_default(),
            waiting_room: new.waiting_room.map(Room::from),
            prices: new.prices.unwrap_or_default(),
        },
        currency: None,
    };
    let made = publishing::schedule_once(&app.db, &app.links.mint, actor, key.as_ref(), &new).await?;
    Ok(created(made.replayed, Performance::of(made.record, Some(actor))))
}

/// Read a performance
///
/// Only operators see a draft.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}", operation_id = "get_performance", params(("id" = String, Path)),
    security((), ("token" = []), ("session" = [])),
    responses((status = 200, description = "The performance", body = Performance, headers(("ETag" = String)))),
)]
pub async fn get(
    State(app): State<AppState>,
    caller: Option<Caller>,
    Path(id): Path<PerformanceId>,
) -> Answer<Response> {
    let viewer = caller.map(|Caller(actor)| actor);
    Ok(shown(performance::get(&app.db, viewer, id).await?, viewer))
}

/// Change a performance
///
/// A new start is mailed to each customer once. 409 `hall_busy`; 412 `stale`. For operators.
#[utoipa::path(
    patch, path = "/api/v1/performances/{id}", operation_id = "change_performance",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header, description = "The `ETag` that the change was made from.")),
    responses((status = 200, description = "The performance", body = Performance, headers(("ETag" = String)))),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    IfMatch(seen): IfMatch<String>,
    Json(changes): Json<PerformanceChanges>,
) -> Answer<Response> {
    let change = |old: &_| changes.applied_to(old, app.storefront.has_provider());
    Ok(shown(publishing::amend(&app.db, &app.links.mint, actor, id, seen.as_deref(), change).await?, Some(actor)))
}

impl PerformanceChanges {
    fn applied_to(self, old: &programme::Performance, has_provider: bool) -> Result<Amendment> {
        let starts_at = time("starts_at", self.starts_at)?.unwrap_or(old.starts_at.utc().into());
        let kept = old.terms.shifted(starts_at.resolve("starts_at", old.hall.time_zone)?.utc() - old.starts_at.utc());
        let time = |field, given: Option<Option<String>>, kept| given.map_or(Ok(kept), |given| time(field, given));
        let terms = Terms {
            tariff: Given {
                on_the_day: self.on_the_day,
                ticket_types: self.ticket_types,
                ticket_fee: self.ticket_fee,
                order_fee: self.order_fee,
                tax_rate: self.tax_rate,
                fee_tax_rate: self.fee_tax_rate,
                payment_methods: self.payment_methods,
                cancel_fee: self.cancel_fee,
                refundable: self.refundable,
            }
            .applied_to(kept.tariff, has_provider)?,
            minutes: self.minutes.unwrap_or(kept.minutes),
            sale_opens_at: time("sale_opens_at", self.sale_opens_at, kept.sale_opens_at)?,
            sale_closes_at: time("sale_closes_at", self.sale_closes_at, kept.sale_closes_at)?,
            cancel_until: time("cancel_until", self.cancel_until, kept.cancel_until)?,
            max_seats_per_customer: self.max_seats_per_customer.unwrap_or(kept.max_seats_per_customer),
            needs_confirmed_email: self.needs_confirmed_email.unwrap_or(kept.needs_confirmed_email),
            no_single_gaps: self.no_single_gaps.unwrap_or(kept.no_single_gaps),
            waiting_room: self.waiting_room.map_or(kept.waiting_room, |room| room.map(Room::from)),
            prices: kept.prices.into_iter().chain(self.prices.unwrap_or_default()).collect(),
        };
        Ok(Amendment { starts_at, terms, status: self.status.as_deref().map(Status::parse).transpose()? })
    }
}

/// Cancel a performance
///
/// Cancels and refunds every booking, and mails each customer once. Repeating it changes nothing. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/cancellation", operation_id = "cancel_performance",
    params(("id" = String, Path)), request_body = Option<Cancellation>,
    responses((status = 200, description = "Cancelled", body = Performance)),
)]
pub async fn cancel(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    body: Bytes,
) -> Answer<Json<Performance>> {
    let Cancellation { reason } = match &body[..] {
        [] => Cancellation::default(),
        json => Json::from_bytes(json)?.0,
    };
    box_office::cancel_performance(&app.db, actor, id, &reason.unwrap_or_default()).await?;
    Ok(Json(Performance::of(performance::load(&app.db, id).await?, Some(actor))))
}

fn shown(performance: programme::Performance, viewer: Option<Actor>) -> Response {
    tagged(performance.edition(), Performance::of(performance, viewer))
}

fn time(field: &'static str, given: Option<String>) -> Result<Option<GivenTime>> {
    given.map(|text| GivenTime::parse(field, &text)).transpose()
}
