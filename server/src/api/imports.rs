//! Bookings that began elsewhere.

use app::{
    problem::Problem,
    request::{AppState, Json, UPLOAD_LIMIT, say},
};
use axum::{
    body::{Body, to_bytes},
    extract::{Query, State},
    response::{IntoResponse, Response},
};
use base::sheets::Encoding;
use serde::{Deserialize, Serialize};
use ticketing::imports::{self, NewBooking, Options, Plan, Sheet};
use utoipa::{IntoParams, ToSchema};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

/// One that is misspelt is refused, or a preview would import.
#[derive(Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// Say what would happen, and write nothing.
    preview: bool,
    /// Import the other lines if some are refused.
    skip_refused: bool,
    /// Mail the customers their tickets now, and the reminder later.
    mail: bool,
    /// Of a CSV file: `utf-8`, the default, or another such as `shift_jis`.
    encoding: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportReport {
    new: Vec<ImportedBooking>,
    /// An earlier import made these.
    already_here: Vec<KnownBooking>,
    refused: Vec<RefusedLine>,
    ignored_columns: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportedBooking {
    lines: Vec<u64>,
    /// Null in a preview.
    id: Option<String>,
    performance_id: String,
    name: String,
    reading: Option<String>,
    email: Option<String>,
    phone: Option<String>,
    /// One for each ticket, in words.
    seats: Vec<String>,
    /// In minor units.
    total: i64,
    paid: i64,
}

#[derive(Serialize, ToSchema)]
pub struct KnownBooking {
    lines: Vec<u64>,
    id: String,
}

#[derive(Serialize, ToSchema)]
pub struct RefusedLine {
    line: u64,
    detail: String,
}

impl From<&NewBooking> for ImportedBooking {
    fn from(new: &NewBooking) -> Self {
        Self {
            lines: new.lines.clone(),
            id: new.id.map(|id| id.to_string()),
            performance_id: new.date.to_string(),
            name: new.name().to_owned(),
            reading: new.reading().map(str::to_owned),
            email: new.email().map(str::to_owned),
            phone: new.phone().map(str::to_owned),
            seats: new.tickets.iter().map(|ticket| say(&ticket.place)).collect(),
            total: new.total.minor,
            paid: new.paid.minor,
        }
    }
}

impl From<Plan> for ImportReport {
    fn from(Plan { new, known, refused, ignored }: Plan) -> Self {
        let known = known.into_iter().map(|known| KnownBooking { lines: known.lines, id: known.id.to_string() });
        let refused = refused.into_iter().map(|refused| RefusedLine { line: refused.line, detail: say(refused.cause) });
        Self {
            new: new.iter().map(ImportedBooking::from).collect(),
            already_here: known.collect(),
            refused: refused.collect(),
            ignored_columns: ignored.iter().map(say).collect(),
        }
    }
}

/// Import bookings from a sheet
///
/// The body is CSV or xlsx, of up to 2,000 lines. If a line is refused, the answer is 422 and nothing is imported,
/// unless `skip_refused` is set. No booking is made twice, so a replay lists them all as `already_here`. For operators
/// of the whole site.
#[utoipa::path(
    post, path = "/api/v1/booking-imports", operation_id = "import_bookings", params(ImportOptions, Key),
    request_body(content(
        (String = "text/csv"),
        ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    )),
    responses(
        (status = 200, description = "A preview", body = ImportReport),
        (status = 201, description = "Imported", body = ImportReport),
    ),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Query(asked): Query<ImportOptions>,
    Key(key): Key,
    body: Body,
) -> Answer<Response> {
    let encoding = Encoding::parse(asked.encoding.as_deref().unwrap_or_default())?;
    let file = to_bytes(body, UPLOAD_LIMIT).await.map_err(|_| Problem::too_large())?;
    let sheet = Sheet::read(file, encoding).await?;
    if asked.preview {
        return Ok(Json(ImportReport::from(imports::preview(&app.db, actor, sheet).await?)).into_response());
    }
    let options = Options { sends_mail: asked.mail, skips_refused: asked.skip_refused, seen: None };
    let imported = imports::import(&app.db, actor, key.as_ref(), sheet, options).await?;
    Ok(created(imported.replayed, ImportReport::from(imported.record)))
}
