//! A door without a network: the list that it keeps, and the scans that it sends afterwards.

use app::{
    islands::kept_list::{self as shapes, KeptList, LateScans},
    pages::door::offline,
    request::{AppState, Json, Path, say},
};
use axum::extract::{Query, State};
use base::{Error, Result, ids::PerformanceId, msg};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ticketing::box_office::{
    self,
    late_scans::{self, LateScan, Outcome, review},
};
use utoipa::{IntoParams, ToSchema};

use super::{Answer, caller::Caller};

#[derive(Serialize, ToSchema)]
pub struct LateScanOutcomes {
    /// In the order of the scans: `admitted`, `admitted_twice`, `cancelled`, `code_replaced`, `other_date`, `not_paid`,
    /// or `unknown` for a ticket that does not exist. Only `admitted` checks a ticket in.
    outcomes: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewedScans {
    items: Vec<ReviewedScan>,
    /// The `cursor` of the next page.
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewedScan {
    booking_id: String,
    ticket_id: String,
    name: String,
    seat: String,
    outcome: &'static str,
    /// What the whole booking has yet to pay, in minor units.
    due: i64,
    #[schema(format = DateTime)]
    at: String,
    /// The name of the member of staff who sent it.
    by: String,
    /// Of the check-in that the ticket had already.
    #[schema(format = DateTime)]
    other_at: Option<String>,
    other_by: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    #[param(value_type = Option<String>)]
    cursor: Option<u32>,
}

/// Get the list that a door keeps
///
/// It has hashes of the tickets' codes, and no addresses or phone numbers. 409 `not_today` once the performance is
/// over, postponed or cancelled. For door staff.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/kept-list", operation_id = "get_kept_list", params(("id" = String, Path)),
    responses((status = 200, description = "The list", body = KeptList)),
)]
pub async fn kept_list(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
) -> Answer<Json<KeptList>> {
    Ok(Json(offline::worded(&box_office::kept_list::KeptList::of(&app.db, actor, id).await?)))
}

/// Send the scans that a door made without a network
///
/// A scan counts once, however often it is sent, and has the same outcome each time. For door staff.
#[utoipa::path(
    post, path = "/api/v1/performances/{id}/late-scans", operation_id = "send_late_scans", params(("id" = String, Path)),
    responses((status = 200, description = "All are recorded", body = LateScanOutcomes)),
)]
pub async fn send(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Json(sent): Json<LateScans>,
) -> Answer<Json<LateScanOutcomes>> {
    let unreadable = |field| Error::invalid(field, msg!("late-scans-unreadable"));
    let sent_at = sent.sent_at.map(|time| instant(&time).ok_or_else(|| unreadable("sent_at"))).transpose()?;
    let scans = sent.scans.into_iter().map(|scan| parse(scan).ok_or_else(|| unreadable("scans")));
    let scans = scans.collect::<Result<Vec<_>>>()?;
    let outcomes = late_scans::record(&app.db, actor, id, sent_at, &scans).await?;
    let outcomes = outcomes.into_iter().map(|outcome| outcome.map_or("unknown", Outcome::name)).collect();
    Ok(Json(LateScanOutcomes { outcomes }))
}

/// List the scans that were sent late
///
/// The clashes come first, and then those of bookings with money due. For door staff.
#[utoipa::path(
    get, path = "/api/v1/performances/{id}/late-scans", operation_id = "list_late_scans",
    params(("id" = String, Path), Paging),
    responses((status = 200, description = "One page", body = ReviewedScans)),
)]
pub async fn list(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    Query(paging): Query<Paging>,
) -> Answer<Json<ReviewedScans>> {
    let (_, page) = review::list(&app.db, actor, id, paging.cursor.unwrap_or(0)).await?;
    let items = page.items.into_iter().map(|late| ReviewedScan {
        booking_id: late.booking.to_string(),
        ticket_id: late.ticket.to_string(),
        name: say(late.holder),
        seat: say(&late.place),
        outcome: late.outcome.name(),
        due: late.due.minor,
        at: late.scan.at.rfc3339(),
        by: late.scan.by,
        other_at: late.other.as_ref().map(|other| other.at.rfc3339()),
        other_by: late.other.map(|other| other.by),
    });
    Ok(Json(ReviewedScans { items: items.collect(), next: page.next.map(|skip| skip.to_string()) }))
}

fn parse(shapes::LateScan { id, ticket_id, hash, at }: shapes::LateScan) -> Option<LateScan> {
    Some(LateScan { id: id.parse().ok()?, ticket: ticket_id.parse().ok()?, hash, at: instant(&at)? })
}

fn instant(text: &str) -> Option<DateTime<Utc>> {
    Some(DateTime::parse_from_rfc3339(text).ok()?.to_utc())
}
