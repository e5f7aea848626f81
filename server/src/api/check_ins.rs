//! The door.

use app::request::{AppState, Json, Path, download, language};
use axum::{
    extract::{Query, State},
    response::Response,
};
use base::{Error, ids::PerformanceId, messages::Language, sheets};
use serde::{Deserialize, Serialize};
use ticketing::{
    box_office::{door, door::Door},
    pricing::STANDARD,
    reports::{DoorList, DoorOrder},
};
use utoipa::{IntoParams, ToSchema};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCheckIn {
    performance_id: String,
    /// What the ticket's QR code holds.
    secret: String,
    /// Admit although the performance is not today.
    any_day: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct CheckIn {
    booking_id: String,
    ticket_id: String,
    name: String,
    /// How the name is read, if the booking says.
    reading: Option<String>,
    /// The friend whom the ticket was handed on to.
    handed_to: Option<String>,
    /// In English, whatever the request's language.
    seat: String,
    /// In minor units.
    price: i64,
    /// The name of the ticket's type, or `standard`.
    #[serde(rename = "type")]
    ticket_type: String,
    /// What that type asks of the door, such as "check student card".
    note: Option<String>,
    /// What the whole booking has yet to pay, in minor units. Negative if the house owes.
    due: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Sorting {
    /// `seat`, or by default `name`, which goes by its reading where there is one.
    by: Option<String>,
}

/// Check a ticket in
///
/// 409 `already_checked_in`, `ticket_cancelled`, `code_replaced`, `wrong_performance`, `not_paid` or `not_today`; 404
/// for an unknown secret, or one of a show that is not the caller's. For door staff.
#[utoipa::path(
    post, path = "/api/v1/check-ins", operation_id = "check_in", params(Key),
    responses((status = 201, description = "Admitted", body = CheckIn)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewCheckIn>,
) -> Answer<Response> {
    let door = Door { performance: new.performance_id.parse()?, any_day: new.any_day.unwrap_or_default() };
    let scanned = door::scan_once(&app.db, actor, key.as_ref(), door, &new.secret).await?;
    let scan = scanned.record.admitted()?;
    let check_in = CheckIn {
        booking_id: scan.booking.id.to_string(),
        ticket_id: scan.ticket.id.to_string(),
        ticket_type: scan.ticket.ticket_type.as_deref().unwrap_or(STANDARD).to_owned(),
        note: door::note(&scan.booking, &scan.ticket).map(str::to_owned),
        due: scan.booking.balance.due(),
        name: scan.booking.name,
        reading: scan.booking.reading,
        handed_to: scan.ticket.handed_to,
        seat: Language::english().say(&scan.ticket.place),
        price: scan.ticket.price.minor,
    };
    Ok(created(scanned.replayed, check_in))
}

/// Download the door list
///
/// One row for each live ticket of a confirmed booking, with its part of what is paid and due. The headings are English
/// unless `Accept-Language` asks otherwise. For door staff, operators and admins, but not sellers.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/door-list.csv", params(("id" = String, Path), Sorting),
    responses((
        status = 200, description = "UTF-8 with a byte-order mark", body = String, content_type = "text/csv",
        headers(("Content-Disposition" = String, description = "Names the file")),
    )),
)]
pub async fn door_list(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Query(sorting): Query<Sorting>,
) -> Answer<Response> {
    if !door::may_export_list(actor) {
        return Err(Error::Forbidden.into());
    }
    let order = DoorOrder::parse(sorting.by.as_deref().unwrap_or_default());
    let list = DoorList::of(&app.db, actor, id, order).await?;
    Ok(download(&list.file_name(), sheets::CSV, list.csv(language::of_a_file())?))
}
