//! What's on.

use app::request::{AppState, Json};
use axum::extract::{Query, State};
use base::{Error, ids::PerformanceId, msg, paging::PAGE_SIZE};
use serde::{Deserialize, Serialize};
use ticketing::programme::{Sale, listing::Date};
use utoipa::{IntoParams, ToSchema};

use super::{Answer, performances::ShownBilling};

#[derive(Serialize, ToSchema)]
pub struct Programme {
    items: Vec<ListedPerformance>,
    /// The `cursor` of the next page.
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ListedPerformance {
    id: String,
    show_id: String,
    title: String,
    /// Its name.
    hall: String,
    #[schema(format = DateTime)]
    starts_at: String,
    /// `not_yet_open`, `open`, `sold_out`, `paused` or `closed`.
    sale: &'static str,
    #[schema(format = DateTime)]
    sale_opens_at: Option<String>,
    #[serde(flatten)]
    billing: ShownBilling,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    cursor: Option<String>,
}

/// A start in seconds, and an id. A cursor holds both, so it outlasts its performance's place on the list.
type Place = (i64, PerformanceId);

/// List the coming performances, the soonest first
///
/// Drafts and cancelled ones are left out. A change may take a second to show.
#[utoipa::path(
    get,
    path = "/api/v1/performances",
    operation_id = "list_performances",
    params(Paging),
    security(()),
    responses((status = 200, description = "One page", body = Programme)),
)]
pub async fn list(State(app): State<AppState>, Query(paging): Query<Paging>) -> Answer<Json<Programme>> {
    let fault = || Error::invalid("cursor", msg!("bad-cursor"));
    let after = paging.cursor.map(|cursor| read_cursor(&cursor).ok_or_else(fault)).transpose()?;

    let listings = app.storefront.snapshots.whats_on().await?;
    let dates = listings.iter().flat_map(|listing| &listing.dates).filter(|date| Some(place(date)) > after);
    let mut dates: Vec<_> = dates.filter_map(|date| Some((place(date), date, sale(date)?))).collect();
    dates.sort_unstable_by_key(|&(place, ..)| place);

    let next = (dates.len() > PAGE_SIZE).then(|| dates[PAGE_SIZE - 1].0).map(|(start, id)| format!("{start}.{id}"));
    let items = dates.into_iter().take(PAGE_SIZE).map(|(_, Date { performance, .. }, sale)| ListedPerformance {
        id: performance.id.to_string(),
        show_id: performance.show_id.to_string(),
        title: performance.title.text.clone(),
        hall: performance.hall.name.clone(),
        starts_at: performance.starts_at.rfc3339(),
        sale,
        sale_opens_at: performance.terms.sale_opens_at.map(|time| time.rfc3339()),
        billing: ShownBilling::of(performance),
    });
    Ok(Json(Programme { items: items.collect(), next }))
}

fn place(date: &Date) -> Place {
    (date.performance.starts_at.utc().timestamp(), date.performance.id)
}

fn read_cursor(cursor: &str) -> Option<Place> {
    let (start, id) = cursor.split_once('.')?;
    Some((start.parse().ok()?, id.parse().ok()?))
}

/// None for a date that is not listed.
fn sale(date: &Date) -> Option<&'static str> {
    match date.performance.sale() {
        Sale::ByLottery(_) => Some("lottery"),
        Sale::OpensAt(_) => Some("not_yet_open"),
        Sale::Open if date.is_sold_out() => Some("sold_out"),
        Sale::Open => Some("open"),
        Sale::Paused => Some("paused"),
        Sale::Closed => Some("closed"),
        Sale::Unpublished | Sale::Postponed | Sale::Cancelled => None,
    }
}
