//! Changing one performance, or many of a show.

use app::request::{AppState, Json, Path};
use axum::{extract::State, response::Response};
use base::{
    Error, Result,
    ids::{PerformanceId, ShowId},
    messages::Translated,
    msg,
};
use site::publishing::{self, Amendment, Revision};
use ticketing::{
    programme::{self, Billing, Room, Status, Terms},
    scheduling::run::Selection,
};

use super::{
    shapes::{Changed, Performance, PerformanceChanges},
    shown, time,
};
use crate::api::{Answer, caller::Caller, patch::IfMatch, presales::DateCode};

/// Change a performance
///
/// A new start is mailed to each customer once. 409 `hall_busy`; 412 `stale`. For operators.
#[utoipa::path(
    patch, path = "/api/v1/performances/{id}", operation_id = "change_performance",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header, description = "The `ETag` that the change was made from.")),
    responses((status = 200, description = "The performance", body = Performance, headers(("ETag" = String)))),
)]
pub async fn one(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PerformanceId>,
    IfMatch(seen): IfMatch<String>,
    Json(changes): Json<PerformanceChanges>,
) -> Answer<Response> {
    if changes.only.is_some() {
        return Err(Error::invalid("only", msg!("only-is-for-a-show")).into());
    }
    let change = |old: &_| changes.applied_to(old, app.storefront.has_provider());
    let new = publishing::amend(&app.db, &app.links, actor, id, seen.as_deref(), change).await?;
    shown(&app.db, new, Some(actor)).await
}

/// Change a show's performances
///
/// Those that `only` names, or else each that has not started and is neither postponed nor cancelled: 500 at most.
/// If one is refused, `detail` names it, and none is changed. For operators.
#[utoipa::path(
    patch, path = "/api/v1/shows/{id}/performances", operation_id = "change_run", params(("id" = String, Path)),
    responses((status = 200, description = "Changed", body = Changed)),
)]
pub async fn many(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(show): Path<ShowId>,
    Json(changes): Json<PerformanceChanges>,
) -> Answer<Json<Changed>> {
    let parse = |id: &String| id.parse().map_err(|_| Error::invalid("only", msg!("not-a-date-of-the-show", id)));
    let only: Option<Vec<_>> = changes.only.as_ref().map(|ids| ids.iter().map(parse).collect()).transpose()?;
    let selection = Selection { show, only: only.as_deref() };
    let change = |old: &programme::Performance| changes.applied_to(old, app.storefront.has_provider());
    let run = publishing::amend_run(&app.db, &app.links, actor, selection, None, change).await?;
    Ok(Json(Changed { changed: run.dates.len() }))
}

impl PerformanceChanges {
    fn applied_to(&self, old: &programme::Performance, has_provider: bool) -> Result<Revision> {
        let starts_at = time("starts_at", &self.starts_at)?.unwrap_or(old.starts_at.utc().into());
        let kept = old.terms.shifted(starts_at.resolve("starts_at", old.hall.time_zone)?.utc() - old.starts_at.utc());
        let time =
            |field, given: &Option<Option<String>>, kept| given.as_ref().map_or(Ok(kept), |given| time(field, given));
        let terms = Terms {
            minutes: self.minutes.unwrap_or(kept.minutes),
            sale_opens_at: time("sale_opens_at", &self.sale_opens_at, kept.sale_opens_at)?,
            sale_closes_at: time("sale_closes_at", &self.sale_closes_at, kept.sale_closes_at)?,
            cancel_until: time("cancel_until", &self.cancel_until, kept.cancel_until)?,
            max_seats_per_customer: self.max_seats_per_customer.unwrap_or(kept.max_seats_per_customer),
            needs_confirmed_email: self.needs_confirmed_email.unwrap_or(kept.needs_confirmed_email),
            no_single_gaps: self.no_single_gaps.unwrap_or(kept.no_single_gaps),
            waiting_room: self.waiting_room.map_or(kept.waiting_room, |room| room.map(Room::from)),
            guests: self.guests.unwrap_or(kept.guests),
            allows_handing_on: self.allows_handing_on.unwrap_or(kept.allows_handing_on),
            prices: kept.prices.into_iter().chain(self.prices.clone().unwrap_or_default()).collect(),
            tariff: self.tariff().applied_to(kept.tariff, has_provider)?,
            billing: self.billing(kept.billing),
        };
        Ok(Revision {
            amendment: Amendment { starts_at, terms, status: self.status.as_deref().map(Status::parse).transpose()? },
            presales: self.presales.as_deref().map(DateCode::read).transpose()?,
        })
    }

    fn billing(&self, kept: Billing) -> Billing {
        let mut labels = self.labels.clone().unwrap_or(kept.labels);
        labels.retain(|label| !self.remove_labels.iter().flatten().any(|removed| removed == label));
        labels.extend(self.add_labels.iter().flatten().cloned());

        let mut notice = kept.notice.unwrap_or_default();
        let text = self.notice.clone().map(Option::unwrap_or_default);
        if let Some(text) = text.filter(|text| *text != notice.text) {
            notice = Translated::from(text);
        }
        notice.translations = self.notice_translations.clone().unwrap_or(notice.translations);
        Billing { doors_minutes: self.doors_minutes.unwrap_or(kept.doors_minutes), labels, notice: Some(notice) }
    }
}
