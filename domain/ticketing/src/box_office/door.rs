//! Checking tickets in. The booking's lock settles two doors that scan one ticket at once.

use base::{
    Result,
    actor::{Actor, Role},
    creation,
    creation::Created,
    error::Refusal,
    hall_time::HallTime,
    idempotency_key::IdempotencyKey,
    ids::{BookingId, PerformanceId, TicketId},
    messages::Message,
    msg,
    paging::Page,
    text,
};
use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgPool};

use super::search::{as_reference, search};
use crate::{
    orders::{Booking, Event, Status, Ticket, record},
    programme::{self, Performance},
    rights,
};

/// Where a ticket is shown.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Door {
    pub performance: PerformanceId,
    /// Staff know that the performance is not today, and admit all the same.
    pub any_day: bool,
}

#[derive(Debug)]
pub struct Scan {
    /// Without its other tickets.
    pub booking: Booking,
    pub ticket: Ticket,
    /// None if this scan admitted the ticket.
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub refusal: Refusal,
    pub message: Message,
}

#[derive(Debug)]
pub enum Found {
    Here(Page<Booking, BookingId>),
    /// The query is the reference of a booking for this other performance.
    Elsewhere(Box<Performance>),
    Nothing,
}

/// How a ticket came to be checked in.
#[derive(Clone, Copy)]
pub(super) struct Entering<'a> {
    pub key: Option<&'a IdempotencyKey>,
    /// None: now.
    pub at: Option<DateTime<Utc>>,
}

impl Scan {
    pub fn admitted(self) -> Result<Self> {
        match self.obstacle {
            Some(Obstacle { refusal, message }) => Err(refusal.because(message)),
            None => Ok(self),
        }
    }
}

/// Why a ticket cannot be admitted at a door, if it cannot.
pub fn obstacle(booking: &Booking, ticket: &Ticket, at: Door) -> Option<Obstacle> {
    let (refusal, message) = if booking.status == Status::Expired {
        (Refusal::NotPaid, msg!("scan-expired"))
    } else if let Some(time) = ticket.cancelled_at {
        (Refusal::TicketCancelled, msg!("scan-cancelled", time))
    } else if booking.performance.id != at.performance {
        (Refusal::WrongPerformance, msg!("scan-wrong-performance", performance = booking.performance))
    } else if booking.status != Status::Confirmed {
        (Refusal::NotPaid, msg!("scan-not-paid", due = booking.due()))
    } else if let Some(time) = ticket.checked_in_at {
        (Refusal::AlreadyCheckedIn, msg!("scan-already-used", date = time.date(), clock = time.format("%H:%M:%S")))
    } else if booking.performance.status == programme::Status::Postponed {
        (Refusal::WrongPerformance, msg!("sale-is-postponed"))
    } else if !booking.performance.is_today() && !at.any_day {
        (Refusal::NotToday, msg!("scan-not-today", time = booking.performance.starts_at))
    } else {
        return None;
    };
    Some(Obstacle { refusal, message })
}

/// What the ticket's type asks of whoever admits it, such as "check student card".
pub fn note<'a>(booking: &'a Booking, ticket: &Ticket) -> Option<&'a str> {
    let ticket_type = booking.performance.terms.tariff.ticket_type(ticket.ticket_type.as_deref()?)?;
    (!ticket_type.door_note.is_empty()).then_some(&ticket_type.door_note)
}

/// Of other performances, door staff learn only which one a whole reference is for, and only within their shows.
pub async fn find(db: &PgPool, actor: Actor, at: PerformanceId, query: &str) -> Result<Found> {
    let here = search(db, actor, query, Some(at), None).await?;
    if !here.items.is_empty() {
        return Ok(Found::Here(here));
    }
    let mut connection = db.acquire().await?;
    let id = sqlx::query_scalar!("select id from booking where reference = $1", as_reference(query))
        .fetch_optional(&mut *connection)
        .await?;
    let Some(id) = id else { return Ok(Found::Nothing) };
    let performance = record::load(&mut connection, id).await?.performance;
    Ok(if actor.shows.contains(performance.show_id) { Found::Elsewhere(Box::new(performance)) } else { Found::Nothing })
}

/// The one thing that door staff may do and a seller may not: a seller takes no file of people away.
pub fn may_export_list(actor: Actor) -> bool {
    actor.role != Role::Seller
}

/// Case and width do not matter, because a hand scanner types through whatever keyboard is set.
pub fn as_code(typed: &str) -> String {
    text::search_key(typed).to_uppercase()
}

pub async fn scan(db: &PgPool, actor: Actor, at: Door, secret: &str) -> Result<Scan> {
    Ok(scan_once(db, actor, None, at, secret).await?.record)
}

/// A key that has admitted the ticket says so again, for a scanner whose answer was lost. To staff who are
/// limited to other shows, a ticket does not exist.
pub async fn scan_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    at: Door,
    secret: &str,
) -> Result<Created<Scan>> {
    rights::for_performance(db, actor, Role::Door, at.performance).await?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("check-in", at, secret)).await?;
    let code = as_code(secret);
    let found = sqlx::query!(
        "select id, booking_id from ticket
         where secret = $1
            or id = (select ticket_id from handover where buyers_hash = code_hash($1) or friends_hash = code_hash($1))",
        code,
    );
    let found = found.fetch_optional(&mut *tx).await?.ok_or_else(TicketId::not_found)?;
    let mut booking = record::lock_with_only(&mut tx, found.booking_id, found.id).await?;
    if !actor.shows.contains(booking.performance.show_id) {
        return Err(TicketId::not_found());
    }

    // Under the lock, since the ticket may have changed hands while this waited.
    let is_current = sqlx::query_scalar!(r#"select secret = $2 as "is!" from ticket where id = $1"#, found.id.0, code);
    let (is_current, ticket) = (is_current.fetch_one(&mut *tx).await?, booking.ticket(found.id)?);
    let obstacle = match is_current || ticket.cancelled_at.is_some() {
        true => obstacle(&booking, ticket, at),
        false => Some(Obstacle { refusal: Refusal::CodeReplaced, message: msg!("scan-code-replaced") }),
    };
    let obstacle = obstacle.filter(|_| !claim.replayed);
    if obstacle.is_none() && !claim.replayed {
        let time = stamp(&mut tx, actor, &booking, &[ticket], Some(Entering { key, at: None })).await?;
        tx.commit().await?;
        booking.tickets.iter_mut().for_each(|ticket| ticket.checked_in_at = time);
    }
    Ok(claim.with(Scan { ticket: booking.ticket(found.id)?.clone(), booking, obstacle }))
}

/// Admits those of `tickets` that can be, and returns them.
///
/// A door that hears nothing goes by its list, and later sends the same `key` again as a late scan.
pub async fn admit(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    at: Door,
    id: BookingId,
    tickets: &[TicketId],
) -> Result<Vec<TicketId>> {
    rights::for_performance(db, actor, Role::Door, at.performance).await?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    actor.require_for(Role::Door, booking.performance.show_id)?;
    let mut waiting = booking.live_of(tickets);
    waiting.retain(|ticket| obstacle(&booking, ticket, at).is_none());
    stamp(&mut tx, actor, &booking, &waiting, Some(Entering { key, at: None })).await?;
    tx.commit().await?;
    Ok(waiting.iter().map(|ticket| ticket.id).collect())
}

/// Returns those of `tickets` that were checked in.
pub async fn undo(db: &PgPool, actor: Actor, id: BookingId, tickets: &[TicketId]) -> Result<Vec<TicketId>> {
    actor.require_for_some(Role::Door)?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    actor.require_for(Role::Door, booking.performance.show_id)?;
    let mut inside = booking.live_of(tickets);
    inside.retain(|ticket| ticket.checked_in_at.is_some());
    stamp(&mut tx, actor, &booking, &inside, None).await?;
    tx.commit().await?;
    Ok(inside.iter().map(|ticket| ticket.id).collect())
}

/// Without `entering`, undoes their check-in. Returns the time that they now bear.
pub(super) async fn stamp(
    tx: &mut PgConnection,
    actor: Actor,
    booking: &Booking,
    tickets: &[&Ticket],
    entering: Option<Entering<'_>>,
) -> Result<Option<HallTime>> {
    if tickets.is_empty() {
        return Ok(None);
    }
    let ids: Vec<_> = tickets.iter().map(|ticket| ticket.id).collect();
    let inside = entering.is_some();
    let time = sqlx::query_scalar!(
        "update ticket
         set checked_in_at = case when $2 then coalesce($3, now()) end, checked_in_by = case when $2 then $4::uuid end,
             checked_in_key = case when $2 then $5 else checked_in_key end
         where id = any($1) returning checked_in_at",
        ids as _,
        inside,
        entering.and_then(|entering| entering.at),
        actor.id.0,
        entering.and_then(|entering| entering.key).map(IdempotencyKey::as_str),
    )
    .fetch_one(&mut *tx)
    .await?;
    let event = if inside { Event::CheckedIn { booking, tickets } } else { Event::CheckInUndone { booking, tickets } };
    event.emit(tx, actor).await?;
    Ok(time.map(|time| booking.performance.hall.time_zone.at(time)))
}
