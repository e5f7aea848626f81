//! Scheduling, reading, changing and cancelling a performance.

mod shapes;

use app::request::{AppState, Json, Path};
use axum::{body::Bytes, extract::State, response::Response};
use base::{Error, Result, actor::Actor, hall_time::GivenTime, ids::PerformanceId};
use shapes::{Cancellation, NewPerformance, NewStatus, Performance, PerformanceChanges};
use site::{publishing, publishing::Amendment};
use ticketing::{
    box_office,
    pricing::Tariff,
    programme,
    programme::{Room, Status, Terms, USUAL_LENGTH, performance},
    scheduling,
};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
    patch::{IfMatch, tagged},
    tariff::Given,
};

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
