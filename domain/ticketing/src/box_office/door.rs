//! Checking tickets in. The booking's lock settles two doors that scan one ticket at once.

use base::{
    Result,
    actor::{Actor, Role},
    creation,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{BookingId, PerformanceId, TicketId},
    messages::Message,
    msg,
    paging::Page,
    text,
};
use sqlx::{PgConnection, PgPool};

use super::search::{as_reference, search};
use crate::{
    orders::{Booking, Event, Status, Ticket, record},
    programme::Performance,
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

/// Of other performances, door staff learn only which one a whole reference is for.
pub async fn find(db: &PgPool, actor: Actor, at: PerformanceId, query: &str) -> Result<Found> {
    let here = search(db, actor, query, Some(at), None).await?;
    if !here.items.is_empty() {
        return Ok(Found::Here(here));
    }
    let mut connection = db.acquire().await?;
    let id = sqlx::query_scalar!("select id from booking where reference = $1", as_reference(query))
        .fetch_optional(&mut *connection)
        .await?;
    Ok(match id {
        Some(id) => Found::Elsewhere(Box::new(record::load(&mut connection, id).await?.performance)),
        None => Found::Nothing,
    })
}

/// Case and width do not matter, because a hand scanner types through whatever keyboard is set.
pub async fn scan(db: &PgPool, actor: Actor, at: Door, secret: &str) -> Result<Scan> {
    Ok(scan_once(db, actor, None, at, secret).await?.record)
}

/// A key that has admitted the ticket says so again, for a scanner whose answer was lost.
pub async fn scan_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    at: Door,
    secret: &str,
) -> Result<Created<Scan>> {
    actor.require(Role::Door)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("check-in", at, secret)).await?;
    let found =
        sqlx::query!("select id, booking_id from ticket where secret = $1", text::search_key(secret).to_uppercase())
            .fetch_optional(&mut *tx)
            .await?
            .ok_or_else(TicketId::not_found)?;
    let mut booking = record::lock(&mut tx, found.booking_id).await?;

    let obstacle = obstacle(&booking, booking.ticket(found.id)?, at).filter(|_| !claim.replayed);
    if obstacle.is_none() && !claim.replayed {
        booking = stamp(&mut tx, actor, &booking, &[booking.ticket(found.id)?], true).await?;
        tx.commit().await?;
    }
    Ok(claim.with(Scan { ticket: booking.ticket(found.id)?.clone(), booking, obstacle }))
}

/// Admits those of `tickets` that can be, and returns them.
pub async fn admit(db: &PgPool, actor: Actor, at: Door, id: BookingId, tickets: &[TicketId]) -> Result<Vec<TicketId>> {
    actor.require(Role::Door)?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let waiting = booking
        .tickets
        .iter()
        .filter(|ticket| tickets.contains(&ticket.id) && obstacle(&booking, ticket, at).is_none());
    let waiting: Vec<_> = waiting.collect();
    stamp(&mut tx, actor, &booking, &waiting, true).await?;
    tx.commit().await?;
    Ok(waiting.iter().map(|ticket| ticket.id).collect())
}

/// Returns those of `tickets` that were checked in.
pub async fn undo(db: &PgPool, actor: Actor, id: BookingId, tickets: &[TicketId]) -> Result<Vec<TicketId>> {
    actor.require(Role::Door)?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let inside: Vec<_> = booking
        .live_tickets()
        .filter(|ticket| tickets.contains(&ticket.id) && ticket.checked_in_at.is_some())
        .collect();
    stamp(&mut tx, actor, &booking, &inside, false).await?;
    tx.commit().await?;
    Ok(inside.iter().map(|ticket| ticket.id).collect())
}

async fn stamp(
    tx: &mut PgConnection,
    actor: Actor,
    booking: &Booking,
    tickets: &[&Ticket],
    inside: bool,
) -> Result<Booking> {
    if !tickets.is_empty() {
        let ids: Vec<_> = tickets.iter().map(|ticket| ticket.id).collect();
        sqlx::query!(
            "update ticket set checked_in_at = case when $2 then now() end where id = any($1)",
            ids as _,
            inside
        )
        .execute(&mut *tx)
        .await?;
        let event =
            if inside { Event::CheckedIn { booking, tickets } } else { Event::CheckInUndone { booking, tickets } };
        event.emit(tx, actor).await?;
    }
    record::load(tx, booking.id).await
}
