//! The door's forms: a scan, and a party's buttons.

use base::{
    Error,
    actor::Role,
    error::Refusal,
    ids::{BookingId, TicketId},
    secret,
};
use serde::Deserialize;
use ticketing::{
    box_office::{door, door::Door},
    rights,
};

use super::answer::{Answer, Deed};
use crate::request::{Fields, Reply, Tick, Visit, WithParam, paths, see};

/// A code never goes into the address that follows.
pub async fn scan(paths::Door(id): paths::Door, visit: Visit, fields: Fields) -> Reply {
    let (at, typed) = (Door { performance: id, any_day: false }, fields.get("q"));
    let code = door::as_code(typed);
    let key = fields.key().ok().map(|key| key.within(&code));
    match door::scan_once(visit.db(), visit.actor()?, key.as_ref(), at, &code).await.map(|scanned| scanned.record) {
        Ok(scan) => {
            let deed = match scan.obstacle.map(|obstacle| obstacle.refusal) {
                None => Deed::Admitted,
                Some(Refusal::CodeReplaced) => Deed::OldCode,
                Some(_) => Deed::Refused,
            };
            Answer::about(deed, vec![scan.ticket.id]).see(id, Some(scan.booking.id))
        }
        Err(Error::NotFound(_)) if secret::looks_like_one(typed) => {
            Answer::about(Deed::UnknownCode, Vec::new()).see(id, None)
        }
        Err(Error::NotFound(_)) => see(paths::Door(id).with_param("q", format!("{typed:.100}"))),
        Err(error) => Err(error.into()),
    }
}

#[derive(Deserialize)]
struct Party {
    booking: BookingId,
    #[serde(default)]
    ticket: Vec<TicketId>,
    #[serde(default)]
    any_day: Tick,
}

pub async fn admit(paths::Admit(id): paths::Admit, visit: Visit, fields: Fields) -> Reply {
    let (actor, Party { booking, ticket: asked, any_day }) = (visit.actor()?, fields.read()?);
    let (key, at) = (fields.key().ok(), Door { performance: id, any_day: *any_day });
    let answer = match door::admit(visit.db(), actor, key.as_ref(), at, booking, &asked).await? {
        tickets if tickets.is_empty() => Answer::about(Deed::Refused, asked),
        tickets => Answer::about(Deed::Admitted, tickets),
    };
    answer.see(id, Some(booking))
}

pub async fn undo(paths::UndoAdmit(id): paths::UndoAdmit, visit: Visit, fields: Fields) -> Reply {
    let Party { booking, ticket: asked, .. } = fields.read()?;
    rights::for_performance(visit.db(), visit.actor()?, Role::Door, id).await?;
    let tickets = door::undo(visit.db(), visit.actor()?, booking, &asked).await?;
    let deed = if tickets.is_empty() { Deed::NothingUndone } else { Deed::Undone };
    Answer::about(deed, tickets).see(id, Some(booking))
}
