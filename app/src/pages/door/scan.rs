//! One field takes a scanned code or a typed name, and the answer appears under it.

use axum::{
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse},
};
use base::ids::BookingId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::{self, door, late_scans::review},
    payments::desk,
    programme::performance,
    reports,
};

use super::{
    answer::Answer,
    verdict::{self, Outcome},
};
use crate::{
    components::{Badge, DoorScanner, Once, Tone},
    request::{Fields, Reply, Visit, paths, say, t},
};

/// What to show under the field.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shown {
    q: String,
    booking: Option<BookingId>,
}

pub async fn page(paths::Door(id): paths::Door, visit: Visit, headers: HeaderMap, fields: Fields) -> Reply {
    let Shown { q, booking } = fields.read()?;
    // A scan that met an ended session waits in the field, to be sent again.
    let (unsent, query) = if fields.has("once") { (q, String::new()) } else { (String::new(), q) };
    let answer_id = fields.get("answer").parse().ok();
    let answer = answer_id.and_then(|id| Answer::of(&headers, id));

    let actor = visit.actor()?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let (inside, expected) = reports::attendance(visit.db(), actor, id).await?;
    let outcome = match booking {
        Some(booking) => Outcome::Party(Box::new(box_office::booking(visit.db(), actor, booking).await?), answer),
        None if answer.is_some() => Outcome::UnknownCode,
        None if query.trim().is_empty() => Outcome::Waiting,
        None => Outcome::Searched(door::find(visit.db(), actor, id, &query).await?),
    };
    let own = desk::own_takings(visit.db(), actor, &outcome.bookings()).await?;
    let (bundle, clashes) = (visit.bundle().folder.to_owned(), review::clashes(visit.db(), actor, id).await?);
    let page = visit.page(t!("door-title", performance), move || {
        let wrong_day =
            (!performance.is_today()).then(|| view! { <Badge tone=Tone::Warn text=t!("door-not-today") /> });
        let clashes = (clashes > 0)
            .then(|| view! { <p><a href=paths::LateScans(id)>{t!("late-scans-clashes", count = clashes)}</a></p> });
        view! {
            <div class="narrow">
                <div class="door-heading">
                    <h1>{say(&performance.title)}</h1>
                    <p class="muted">
                        {say(performance.when())}" · " <a href=paths::DoorList(id)>{t!("door-list")}</a>" · "
                        <a href=paths::CashUp>{t!("door-cash-up")}</a>" "
                        {wrong_day}
                    </p>
                </div>
                <DoorScanner performance=id.to_string() bundle>
                    <form class="search" method="post" action=paths::Door(id)>
                        <Once />
                        <input
                            name="q"
                            value=unsent
                            aria-label=t!("door-field")
                            placeholder=t!("door-field")
                            autocomplete="off"
                            autocapitalize="off"
                            required
                            autofocus
                        />
                        <button class="button primary">{t!("door-go")}</button>
                    </form>
                    <div id="result" class="form" aria-live="assertive">
                        {verdict::view(id, outcome, &own)}
                        <p class="muted door-attendance">{t!("door-attendance", inside, expected)}</p>
                        {clashes}
                    </div>
                </DoorScanner>
            </div>
        }
    })?;
    Ok((AppendHeaders(answer_id.map(|id| (header::SET_COOKIE, Answer::used_up(id)))), page).into_response())
}
