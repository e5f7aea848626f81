//! Halls.

use app::{
    problem::Problem,
    request::{AppState, Json, UPLOAD_LIMIT, say},
};
use axum::{
    body::{Body, to_bytes},
    extract::{Query, State},
    http::{HeaderMap, header},
    response::Response,
};
use base::{actor::Role, messages::Language, msg, sheets::Encoding};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use ticketing::{
    halls::{Area, Plan, hall},
    plan_files::{Imported, import, import::Format},
};
use utoipa::{IntoParams, ToSchema};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NewHall {
    name: String,
    /// An IANA name, such as `Asia/Tokyo`.
    time_zone: String,
    /// Of a JSON or CSV file: `utf-8`, the default, or another such as `shift_jis`.
    encoding: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewAreas {
    areas: Vec<NewArea>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewArea {
    name: String,
    category: String,
    capacity: usize,
}

/// None for a pretix plan, which has `areas` only within its zones.
fn unreserved(json: &[u8]) -> Result<Option<Plan>, Problem> {
    #[derive(Deserialize)]
    struct Outline {
        areas: Option<IgnoredAny>,
    }
    if !serde_json::from_slice(json).is_ok_and(|body: Outline| body.areas.is_some()) {
        return Ok(None);
    }
    let Json(NewAreas { areas }) = Json::from_bytes(json)?;
    let areas = areas.iter().map(|area| Area::new(&area.name, &area.category, area.capacity));
    Ok(Some(Plan::of_areas(&areas.collect::<base::Result<Vec<_>>>()?, Language::english())?))
}

#[derive(Serialize, ToSchema)]
pub struct Hall {
    id: String,
    seat_count: usize,
    warnings: Vec<String>,
}

/// Create a hall from a plan file
///
/// The body is a pretix seating plan, or a seat list as CSV or xlsx. For an unreserved hall it is
/// `{"areas": [{"name", "category", "capacity"}]}`, with up to 5,000 places in each. For operators.
#[utoipa::path(
    post, path = "/api/v1/halls", operation_id = "create_hall", params(NewHall, Key),
    request_body(content(
        (Object = "application/json"),
        (String = "text/csv"),
        ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    )),
    responses((status = 201, description = "Created", body = Hall)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    headers: HeaderMap,
    Query(new): Query<NewHall>,
    Key(key): Key,
    body: Body,
) -> Answer<Response> {
    // Before a large body is read.
    actor.require(Role::Operator)?;
    let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let format = content_type.and_then(Format::of_media_type).ok_or_else(|| {
        let detail = msg!("plan-media-type", xlsx = Format::Xlsx.media_type());
        Problem::new(415, "unsupported_media_type", say(detail))
    })?;
    let encoding = Encoding::parse(new.encoding.as_deref().unwrap_or_default())?;
    let file = to_bytes(body, UPLOAD_LIMIT).await.map_err(|_| Problem::too_large())?;

    // A program finds seats by their names, so those that we supply do not depend on a language.
    let Imported { plan, warnings } = match unreserved(&file)? {
        Some(plan) => Imported { warnings: plan.warnings(), plan },
        None => import::read(file, format, encoding, Language::english()).await?,
    };
    let warnings = warnings.iter().map(say).collect();
    let hall = hall::create_once(&app.db, actor, key.as_ref(), &new.name, &new.time_zone, &plan).await?;
    Ok(created(hall.replayed, Hall { id: hall.record.id.to_string(), seat_count: plan.seats().len(), warnings }))
}
