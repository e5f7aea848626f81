//! Moving tickets to other seats or another date. A ticket keeps its secret, so a printed one still
//! opens the door.

use std::collections::BTreeMap;

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::sell::{require_as_seen, require_open_to_the_desk, require_sellable};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    booking::{Booking, SeatChoice, Ticket, admission, record},
    error::Refusal,
    ids::{BookingId, PerformanceId, SeatId, TicketId},
    inventory::{
        Performance, performance,
        stock::{self, LockedSeat},
    },
    outbox::Job,
    text, waiting_list,
};

#[derive(Clone, Debug)]
pub struct Move {
    pub booking: BookingId,
    pub tickets: Vec<TicketId>,
    pub to: PerformanceId,
    /// May include seats that the tickets have now, as when a party shifts along by one.
    pub seats: SeatChoice,
    pub even_if_blocked: bool,
    /// Otherwise each ticket keeps the price that it was sold at.
    pub reprice: bool,
    /// The edition of `to` that the seats were chosen on.
    pub seen: Option<String>,
}

/// Returns the booking that now has the tickets: a new one, if only some went to another date.
pub async fn reseat(db: &PgPool, actor: Actor, order: &Move) -> Result<Booking> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let (booking, to) = lock(&mut tx, order).await?;
    let tickets = movable(&booking, &to, order)?;
    let same_date = to.id == booking.performance.id;

    let old: Vec<_> = tickets.iter().map(|ticket| ticket.seat_id).collect();
    let mut new = lock_seats(&mut tx, [(booking.performance.id, &old), (to.id, &order.seats)]).await?;
    let arriving: Vec<_> = new.iter().filter(|seat| !(same_date && old.contains(&seat.id))).cloned().collect();
    if arriving.is_empty() && !order.reprice {
        return Ok(booking);
    }
    require_sellable(&arriving, order.even_if_blocked)?;
    stock::give_back(&mut tx, booking.performance.id, &old).await?;
    stock::sell(&mut tx, to.id, &order.seats).await?;

    let splits = !same_date && tickets.len() < booking.live_tickets().count();
    let home = if splits { split(&mut tx, actor, &booking).await? } else { booking.id };
    new.sort_by_key(|seat| seat.ordinal);
    rewrite(&mut tx, home, &to, &tickets, &new, order.reprice).await?;

    let moved = record::load(&mut tx, home).await?;
    let places = new.iter().map(|seat| seat.place.to_string()).collect::<Vec<_>>().join("; ");
    let stayed = if splits { Some(record::load(&mut tx, booking.id).await?) } else { None };
    for side in stayed.iter().chain([&moved]) {
        let before = if side.id == booking.id { booking.total().to_string() } else { String::new() };
        audit::Entry::new("Moved tickets", side.id.0, &side.reference)
            .change("Performance", &booking.performance, &to)
            .change("Seats", record::places(tickets.iter().copied()), &places)
            .change("Booking", &booking.reference, &moved.reference)
            .change("Total", before, side.total())
            .record(&mut tx, actor)
            .await?;
    }
    Job::BookingMoved { booking: booking.id, change: Uuid::now_v7() }.enqueue(&mut tx).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(moved)
}

/// Both performances in order of id, then the customer, whose limit holds on the new date too, then
/// the booking.
async fn lock(tx: &mut PgConnection, order: &Move) -> Result<(Booking, Performance)> {
    let seen = record::load(tx, order.booking).await?;
    let from = seen.performance.id;
    performance::lock_shared(tx, from.min(order.to)).await?;
    performance::lock_shared(tx, from.max(order.to)).await?;
    let to = performance::load(&mut *tx, order.to).await?;
    require_open_to_the_desk(&to)?;
    require_as_seen(&to, order.seen.as_deref())?;

    if let Some(customer) = seen.customer.filter(|_| from != to.id) {
        let standing = admission::standing(tx, to.id, customer).await?;
        standing.check_limit(&to, &order.seats, admission::EarlierHold::Stays)?;
    }
    Ok((record::lock_within(tx, from, order.booking).await?, to))
}

fn movable<'a>(booking: &'a Booking, to: &Performance, order: &Move) -> Result<Vec<&'a Ticket>> {
    let tickets: Vec<_> = booking.live_tickets().filter(|ticket| order.tickets.contains(&ticket.id)).collect();
    if tickets.is_empty() || tickets.len() != order.tickets.len() {
        return Err(Error::invalid("tickets", "These tickets have been cancelled or moved meanwhile."));
    }
    if tickets.len() != order.seats.len() {
        let message = format!("Choose {} on the map, not {}.", text::count(tickets.len(), "seat"), order.seats.len());
        return Err(Error::invalid("seat_ids", message));
    }
    if to.currency != booking.performance.currency {
        return Err(Error::invalid("to", "That performance is priced in another currency."));
    }
    match tickets.iter().find(|ticket| ticket.checked_in_at.is_some()) {
        Some(used) if to.id != booking.performance.id => {
            Err(Refusal::AlreadyCheckedIn
                .because(format!("{} is checked in. Undo that at the door first.", used.place)))
        }
        _ => Ok(tickets),
    }
}

/// Locks the old seats and the new, by performance and then by seat, and returns the new.
async fn lock_seats(tx: &mut PgConnection, [old, new]: [(PerformanceId, &[SeatId]); 2]) -> Result<Vec<LockedSeat>> {
    let mut wanted: BTreeMap<PerformanceId, Vec<SeatId>> = BTreeMap::new();
    for (performance, seats) in [old, new] {
        wanted.entry(performance).or_default().extend(seats);
    }
    let mut found = Vec::new();
    for (performance, seats) in wanted {
        let locked = stock::lock(tx, performance, &seats).await?;
        found.extend(locked.into_iter().filter(|seat| performance == new.0 && new.1.contains(&seat.id)));
    }
    Ok(found)
}

/// A second booking for the same person, with a key and a confirmation like any other.
async fn split(tx: &mut PgConnection, actor: Actor, booking: &Booking) -> Result<BookingId> {
    let id = BookingId(Uuid::now_v7());
    sqlx::query!(
        "with key as (insert into idempotency_key (account_id, key, fingerprint, booking_id)
                      values ($3, gen_random_uuid(), '', $2))
         insert into booking (id, performance_id, customer_id, name, email, phone, note, search_text, channel_id)
         select $2, performance_id, customer_id, name, email, phone, note, search_text, channel_id
         from booking where id = $1",
        booking.id.0,
        id.0,
        actor.id.0,
    )
    .execute(&mut *tx)
    .await?;
    Job::BookingConfirmed { booking: id }.enqueue(tx).await?;
    Ok(id)
}

/// Pairs tickets and seats in reading order.
async fn rewrite(
    tx: &mut PgConnection,
    home: BookingId,
    to: &Performance,
    tickets: &[&Ticket],
    seats: &[LockedSeat],
    reprice: bool,
) -> Result<()> {
    let ids: Vec<_> = tickets.iter().map(|ticket| ticket.id).collect();
    let price =
        |(ticket, seat): (&&Ticket, &LockedSeat)| Ok(if reprice { seat.price(to)? } else { ticket.price }.minor);
    let prices = tickets.iter().zip(seats).map(price).collect::<Result<Vec<_>>>()?;
    // The unique index is checked row by row, so the party steps out before it sits down again.
    sqlx::query!("update ticket set cancelled_at = now() where id = any($1)", &ids as _).execute(&mut *tx).await?;
    sqlx::query!(
        "with rehomed as (update booking set performance_id = $2, cancel_until = $7 where id = $1 and performance_id <> $2)
         update ticket
         set booking_id = $1, performance_id = $2, seat_id = new.seat_id, category = new.category,
             price = new.price, cancelled_at = null
         from unnest($3::uuid[], $4::bigint[], $5::text[], $6::bigint[]) as new (id, seat_id, category, price)
         where ticket.id = new.id",
        home.0,
        to.id.0,
        &ids as _,
        &seats.iter().map(|seat| seat.id.0).collect::<Vec<_>>(),
        &seats.iter().map(|seat| seat.category.clone()).collect::<Vec<_>>(),
        &prices,
        to.cancel_deadline().utc(),
    )
    .execute(tx)
    .await?;
    Ok(())
}
