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

use super::answer::{Answer, DoorResult};
use crate::request::{Fields, Reply, Tick, Visit, WithParam, paths, see};

/// A code never goes into the address that follows.
pub async fn scan(paths::Door(id): paths::Door, visit: Visit, fields: Fields) -> Reply {
    let (at, typed) = (Door { performance: id, any_day: false }, fields.get("q"));
    let code = door::as_code(typed);
    let key = fields.key().ok().map(|key| key.within(&code));
    match door::scan_once(visit.db(), visit.actor()?, key.as_ref(), at, &code).await.map(|scanned| scanned.record) {
        Ok(scan) => {
            let result = match scan.obstacle.map(|obstacle| obstacle.refusal) {
                None => DoorResult::Admitted,
                Some(Refusal::CodeReplaced) => DoorResult::OldCode,
                Some(_) => DoorResult::Refused,
            };
            Answer::about(result, vec![scan.ticket.id]).see(id, Some(scan.booking.id))
        }
        Err(Error::NotFound(_)) if secret::looks_like_one(typed) => {
            Answer::about(DoorResult::UnknownCode, Vec::new()).see(id, None)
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
        tickets if tickets.is_empty() => Answer::about(DoorResult::Refused, asked),
        tickets => Answer::about(DoorResult::Admitted, tickets),
    };
    answer.see(id, Some(booking))
}

pub async fn undo(paths::UndoAdmit(id): paths::UndoAdmit, visit: Visit, fields: Fields) -> Reply {
    let Party { booking, ticket: asked, .. } = fields.read()?;
    rights::for_performance(visit.db(), visit.actor()?, Role::Door, id).await?;
    let tickets = door::undo(visit.db(), visit.actor()?, booking, &asked).await?;
    let result = if tickets.is_empty() { DoorResult::NothingUndone } else { DoorResult::Undone };
    Answer::about(result, tickets).see(id, Some(booking))
}
