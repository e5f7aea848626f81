//! Scheduling, reading, changing and cancelling a performance.

pub mod change;
mod shapes;

use app::request::{AppState, Json, Path};
use axum::{body::Bytes, extract::State, response::Response};
use base::{Error, Result, actor::Actor, hall_time::GivenTime, ids::PerformanceId, messages::Translated};
pub use shapes::ShownBilling;
use shapes::{Cancellation, NewPerformance, NewStatus, Performance};
use site::publishing;
use sqlx::PgPool;
use ticketing::{
    box_office,
    pricing::Tariff,
    programme,
    programme::{Billing, Room, Terms, USUAL_LENGTH, performance},
    scheduling,
};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
    patch::tagged,
    presales::DateCode,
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
    let presales = DateCode::read(new.presales.as_deref().unwrap_or_default())?;
    let new = scheduling::NewPerformance {
        show: new.show_id.parse().map_err(|error: Error| Error::invalid("show_id", error.message()))?,
        hall: new.hall_id.parse().map_err(|error: Error| Error::invalid("hall_id", error.message()))?,
        starts_at: GivenTime::parse("starts_at", &new.starts_at)?,
        published: new.status == Some(NewStatus::Published),
        terms: Terms {
            tariff: new.tariff().applied_to(Tariff::default(), app.storefront.has_provider())?,
            billing: Billing {
                doors_minutes: new.doors_minutes,
                labels: new.labels.unwrap_or_default(),
                notice: Some(Translated {
                    text: new.notice.unwrap_or_default(),
                    translations: new.notice_translations.unwrap_or_default(),
                }),
            },
            minutes: new.minutes.unwrap_or(USUAL_LENGTH),
            sale_opens_at: time("sale_opens_at", &new.sale_opens_at)?,
            sale_closes_at: time("sale_closes_at", &new.sale_closes_at)?,
            cancel_until: time("cancel_until", &new.cancel_until)?,
            max_seats_per_customer: new.max_seats_per_customer,
            needs_confirmed_email: new.needs_confirmed_email.unwrap_or_default(),
            no_single_gaps: new.no_single_gaps.unwrap_or_default(),
            waiting_room: new.waiting_room.map(Room::from),
            guests: new.guests.unwrap_or(new.waiting_room.is_none()),
            allows_handing_on: new.allows_handing_on.unwrap_or(true),
            prices: new.prices.unwrap_or_default(),
        },
        currency: None,
    };
    let made = publishing::schedule_once(&app.db, &app.links, actor, key.as_ref(), &new, &presales).await?;
    Ok(created(made.replayed, Performance::of(&app.db, made.record, Some(actor)).await?))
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
    shown(&app.db, performance::get(&app.db, viewer, id).await?, viewer).await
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
    Ok(Json(Performance::of(&app.db, performance::load(&app.db, id).await?, Some(actor)).await?))
}

async fn shown(db: &PgPool, performance: programme::Performance, viewer: Option<Actor>) -> Answer<Response> {
    Ok(tagged(performance.edition(), Performance::of(db, performance, viewer).await?))
}

fn time(field: &'static str, given: &Option<String>) -> Result<Option<GivenTime>> {
    given.as_deref().map(|text| GivenTime::parse(field, text)).transpose()
}
