//! Postponing a performance, and transferring its house to another date.

use app::request::{AppState, Json, Path};
use axum::{extract::State, http::StatusCode, response::Response};
use base::{Error, Result, hall_time::GivenTime, ids::PerformanceId, msg};
use serde::{Deserialize, Serialize};
use ticketing::rescheduling::{self, Grounds, transfer, transfer::Progress};
use utoipa::ToSchema;

use super::{Answer, caller::Caller, performances};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Postponement {
    /// The new start, on the hall's clock unless it has an offset. Without it, the date is to be announced.
    starts_at: Option<String>,
    /// Quoted in the mail.
    #[schema(min_length = 1, max_length = 1000)]
    reason: String,
    /// Until when a customer can have a full refund: by default the new start, and at most 90 days after it.
    refund_until: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTransfer {
    /// Another performance of the same show, which is published or paused and has not started.
    to: String,
    /// Quoted in the mail.
    #[schema(min_length = 1, max_length = 1000)]
    reason: String,
    /// Until when a customer can have a full refund: by default the new start, and at most 90 days after it.
    refund_until: Option<String>,
}

/// It counts bookings.
#[derive(Serialize, ToSchema)]
pub struct Transfer {
    to: String,
    /// `running` or `done`.
    status: &'static str,
    reason: String,
    refund_until: String,
    moved: i64,
    /// They could not be seated, and are still on the old date.
    unseated: i64,
    /// They have not had their turn.
    left: i64,
}

impl From<Progress> for Transfer {
    fn from(Progress { to, reason, refund_until, moved, unseated, left, is_done, .. }: Progress) -> Self {
        let status = if is_done { "done" } else { "running" };
        Self { to: to.id.to_string(), status, reason, refund_until: refund_until.rfc3339(), moved, unseated, left }
    }
}

/// Postpone a performance
///
/// Also after its start, and to give a `postponed` one its new time. Mails each customer once. Repeating it changes
/// nothing. 409 `hall_busy`. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/postponement", operation_id = "postpone_performance",
    params(("id" = String, Path)),
    responses((status = 200, description = "The performance", body = ref("#/components/schemas/Performance"))),
)]
pub async fn postpone(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Json(new): Json<Postponement>,
) -> Answer<Response> {
    let grounds = Grounds { reason: &new.reason, refund_until: time("refund_until", new.refund_until)? };
    rescheduling::postpone(&app.db, actor, id, time("starts_at", new.starts_at)?, grounds).await?;
    performances::get(State(app), Some(Caller(actor)), Path(id)).await
}

/// Transfer a performance's bookings to another date
///
/// The performance becomes `postponed`. Each booking keeps its id, and gets the same seats if they are free. Mails each
/// customer once. Repeating it only tries again for those that could not be seated. For operators.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/transfer", operation_id = "transfer_performance",
    params(("id" = String, Path)),
    responses(
        (status = 200, description = "Done", body = Transfer),
        (status = 202, description = "The worker moves the rest", body = Transfer),
    ),
)]
pub async fn start_transfer(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Json(new): Json<NewTransfer>,
) -> Answer<(StatusCode, Json<Transfer>)> {
    let to = new.to.parse().map_err(|_| Error::invalid("to", msg!("transfer-needs-another-date")))?;
    let grounds = Grounds { reason: &new.reason, refund_until: time("refund_until", new.refund_until)? };
    let progress = transfer::start(&app.db, actor, id, to, grounds).await?.record;
    Ok((if progress.is_done { StatusCode::OK } else { StatusCode::ACCEPTED }, Json(progress.into())))
}

/// Read how far a transfer has got
///
/// 404 unless the performance's latest change of date was a transfer. For operators.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/transfer", operation_id = "get_transfer", params(("id" = String, Path)),
    responses((status = 200, description = "The transfer", body = Transfer)),
)]
pub async fn get_transfer(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<Json<Transfer>> {
    Ok(Json(transfer::progress(&app.db, actor, id).await?.ok_or(Error::NotFound("page"))?.into()))
}

fn time(field: &'static str, given: Option<String>) -> Result<Option<GivenTime>> {
    given.map(|text| GivenTime::parse(field, &text)).transpose()
}
