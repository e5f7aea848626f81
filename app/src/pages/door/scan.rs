//! One field takes a scanned code or a typed name, and the answer appears under it.

use crate::request::say;
use crate::request::t;
use base::{
    Error,
    ids::{BookingId, PerformanceId, TicketId},
    secret,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::{door, door::Door},
    programme::performance,
    reports,
};

use super::verdict::{self, Outcome};
use crate::{
    components::{Badge, DoorScanner, Tone},
    request::{Fields, Reply, Tick, Visit, WithParam, paths, see},
};

/// What to show under the field.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shown {
    q: String,
    unknown: Tick,
    booking: Option<BookingId>,
    admitted: Vec<TicketId>,
    refused: Vec<TicketId>,
}

pub async fn page(paths::Door(id): paths::Door, visit: Visit, fields: Fields) -> Reply {
    let form: Shown = fields.read()?;
    let actor = visit.actor()?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let (inside, expected) = reports::attendance(visit.db(), actor, id).await?;
    let outcome = match form.booking {
        Some(booking) => Outcome::Party {
            booking: Box::new(box_office::booking(visit.db(), actor, booking).await?),
            admitted: form.admitted,
            refused: form.refused,
        },
        None if *form.unknown => Outcome::Found(Vec::new()),
        None if !form.q.trim().is_empty() => {
            Outcome::Found(box_office::search(visit.db(), actor, &form.q, Some(id), None).await?.items)
        }
        None => Outcome::Waiting,
    };
    let bundle = visit.bundle().folder.to_owned();
    visit.page(t!("door-title", performance), move || {
        let wrong_day =
            (!performance.is_today()).then(|| view! { <Badge tone=Tone::Warn text=t!("door-not-today") /> });
        view! {
            <div class="narrow">
                <div class="door-heading">
                    <h1>{say(&performance.title)}</h1>
                    <p class="muted">
                        {say(performance.starts_at)}" · " <a href=paths::DoorList(id)>{t!("door-list")}</a>" "
                        {wrong_day}
                    </p>
                </div>
                <DoorScanner bundle>
                    <form class="search" method="post" action=paths::Door(id)>
                        <input
                            name="q"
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
                        {verdict::view(id, outcome)}
                        <p class="muted">{t!("door-attendance", inside, expected)}</p>
                    </div>
                </DoorScanner>
            </div>
        }
    })
}

/// A code never goes into the address that follows.
pub async fn submit(paths::Door(id): paths::Door, visit: Visit, fields: Fields) -> Reply {
    let (actor, Shown { q: typed, .. }) = (visit.actor()?, fields.read()?);
    match door::scan(visit.db(), actor, Door { performance: id, any_day: false }, &typed).await {
        Ok(scan) if scan.obstacle.is_none() => party(id, scan.booking.id, "admitted", &[scan.ticket.id]),
        Ok(scan) => party(id, scan.booking.id, "refused", &[scan.ticket.id]),
        Err(Error::NotFound(_)) if secret::looks_like_one(&typed) => see(paths::Door(id).with_param("unknown", "yes")),
        Err(Error::NotFound(_)) => see(paths::Door(id).with_param("q", format!("{typed:.100}"))),
        Err(error) => Err(error.into()),
    }
}

#[derive(Deserialize)]
struct Admission {
    booking: BookingId,
    #[serde(default)]
    ticket: Vec<TicketId>,
    #[serde(default)]
    any_day: Tick,
}

pub async fn admit(paths::Admit(id): paths::Admit, visit: Visit, fields: Fields) -> Reply {
    let (actor, Admission { booking, ticket: tickets, any_day }) = (visit.actor()?, fields.read()?);
    match door::admit(visit.db(), actor, Door { performance: id, any_day: *any_day }, booking, &tickets).await? {
        admitted if admitted.is_empty() => party(id, booking, "refused", &tickets),
        admitted => party(id, booking, "admitted", &admitted),
    }
}

pub async fn undo(paths::UndoAdmit(id): paths::UndoAdmit, visit: Visit, fields: Fields) -> Reply {
    let Admission { booking, ticket: tickets, .. } = fields.read()?;
    door::undo(visit.db(), visit.actor()?, booking, &tickets).await?;
    party(id, booking, "", &[])
}

fn party(performance: PerformanceId, booking: BookingId, verdict: &str, tickets: &[TicketId]) -> Reply {
    see(paths::Door(performance)
        .with_param("booking", booking)
        .with_params(tickets.iter().map(|ticket| (verdict, ticket))))
}
