//! Keeping a booking whose date has changed, or giving it up for a full refund.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::BookingId,
    msg,
};
use sqlx::PgPool;

use super::{Change, of_booking};
use crate::{
    orders,
    orders::{Booking, Cancelled, Event, cancel::void, record, ticket_link},
    rights, waiting_list,
};

#[derive(Clone, Copy)]
pub enum Chooser<'a> {
    Owner(Actor, BookingId),
    /// The token of a mailed link to the tickets.
    Link(&'a str),
    /// Staff, for a caller.
    Desk(Actor, BookingId),
}

impl Chooser<'_> {
    /// If the choice is theirs to make.
    pub async fn booking(self, db: &PgPool) -> Result<Booking> {
        match self {
            Self::Owner(customer, id) => orders::get(db, customer, id).await,
            Self::Link(token) => ticket_link::open(db, token).await,
            Self::Desk(actor, id) => {
                rights::for_booking(db, actor, Role::Seller, id).await?;
                record::load(&mut *db.acquire().await?, id).await
            }
        }
    }

    fn actor(self) -> Option<Actor> {
        match self {
            Self::Owner(actor, _) | Self::Desk(actor, _) => Some(actor),
            Self::Link(_) => None,
        }
    }
}

/// False if they had said so before.
pub async fn keep(db: &PgPool, chooser: Chooser<'_>) -> Result<bool> {
    let id = chooser.booking(db).await?.id;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    if open(of_booking(&mut *tx, id).await?, &booking)?.has_kept {
        return Ok(false);
    }
    if let Some(time) = booking.lapses_at() {
        return Err(Refusal::NotPaid.because(msg!("change-keep-unconfirmed", time)));
    }
    sqlx::query!("update rescheduled_booking set has_kept = true where booking_id = $1", id.0)
        .execute(&mut *tx)
        .await?;
    Event::Kept { booking: &booking }.emit(&mut tx, chooser.actor()).await?;
    tx.commit().await?;
    Ok(true)
}

/// Cancels every ticket and gives back all that was paid for them, fees too. `seen` is the amount that was shown.
/// Repeating it changes nothing.
pub async fn refund(db: &PgPool, chooser: Chooser<'_>, seen: Option<i64>) -> Result<Cancelled> {
    let id = chooser.booking(db).await?.id;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let tickets: Vec<_> = booking.live_tickets().collect();
    if !tickets.is_empty() {
        open(of_booking(&mut *tx, id).await?, &booking)?;
        if seen.is_some_and(|seen| seen != booking.cancelling(&tickets, false).refund.minor) {
            return Err(Error::Stale(msg!("cancel-amounts-changed")));
        }
        // So that money which a dispute returns later is not kept either.
        sqlx::query!("update booking set cancel_fee = 0 where id = $1", id.0).execute(&mut *tx).await?;
    }
    let cancelled = void(&mut tx, chooser.actor(), &booking, &tickets, false).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(cancelled)
}

/// Why there is no choice to make, if there is none.
pub async fn obstacle(db: &PgPool, booking: &Booking) -> Result<Option<Error>> {
    Ok(open(of_booking(db, booking.id).await?, booking).err())
}

fn open(change: Option<Change>, booking: &Booking) -> Result<Change> {
    let used = booking.live_tickets().find(|ticket| ticket.checked_in_at.is_some());
    match (change, used) {
        _ if booking.has_ended() => Err(Refusal::TicketCancelled.because(msg!("cancel-was-done-before"))),
        (Some(change), _) if change.is_open => Ok(change),
        (_, Some(used)) => Err(Refusal::AlreadyCheckedIn.because(msg!("ticket-has-been-used", place = used.place))),
        (Some(Change { refund_until: Some(until), .. }), _) => {
            let ended = match booking.balance.paid {
                1.. => msg!("change-refund-ended", until),
                _ => msg!("change-cancel-ended", until),
            };
            Err(Refusal::DeadlinePassed.because(ended))
        }
        _ => Err(Refusal::DeadlinePassed.because(msg!("change-nothing-to-choose"))),
    }
}
