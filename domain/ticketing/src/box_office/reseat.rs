//! Moving tickets to other seats or another date. A ticket keeps its secret, so a printed one still
//! opens the door.

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::{BookingId, PerformanceId, SeatId, TicketId},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::exchange::{self, Seating};
use crate::{
    orders::{
        Booking, Event, Kind, Line, SeatChoice, Status, Ticket,
        decide::{Request, decide, screen},
        policy::Policy,
        quota,
        quota::CustomerQuota,
        record,
        usage::{Demand, Usage},
    },
    programme::{self, Performance},
    rights, stock,
    stock::{LockedSeat, SeatStatus},
    waiting_list,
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
    /// The edition of the tickets that the mover was shown.
    pub tickets_seen: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Moved {
    /// The one that now has the tickets: a new one, if only some went to another date.
    pub booking: Booking,
    pub effect: MoveEffect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveEffect {
    Nothing,
    /// In the seats that they had.
    Repriced,
    Reseated,
}

pub async fn reseat(db: &PgPool, actor: Actor, order: &Move) -> Result<Moved> {
    rights::for_booking(db, actor, Role::Seller, order.booking).await?;
    rights::for_performance(db, actor, Role::Seller, order.to).await?;
    let mut tx = db.begin().await?;
    let (booking, to, quota) = lock(&mut tx, order).await?;
    to.require_visible_to(Some(actor))?;
    let policy = Policy::Desk { even_if_blocked: order.even_if_blocked, seen: order.seen.clone() };
    let wanted = order.seats.clone().into();
    let request = Request::plain(&policy, &wanted);
    screen(&to, request, quota.as_ref(), &Usage::default())?;
    let tickets = movable(&booking, &to, order)?;
    let same_date = to.id == booking.performance.id;

    let old: Vec<_> = tickets.iter().map(|ticket| ticket.seat_id).collect();
    let mut new = lock_seats(&mut tx, [(booking.performance.id, &old), (to.id, &order.seats)]).await?;
    let own: HashSet<_> = old.iter().filter(|_| same_date).collect();
    let is_own = |seat: &LockedSeat| own.contains(&seat.id);
    let effect = if new.iter().all(is_own) { MoveEffect::Repriced } else { MoveEffect::Reseated };
    for seat in new.iter_mut().filter(|seat| is_own(seat)) {
        (seat.status, seat.blocks) = (SeatStatus::Free, Vec::new());
    }
    let lines = decide(&to, request, quota.as_ref(), &new, &Usage::default(), None)?.lines;
    let percent = discount_percent(&mut tx, booking.id).await?;
    let mut pairs = Vec::new();
    for (ticket, line) in pair(&tickets, &lines, same_date) {
        let price =
            if order.reprice { to.price_of(ticket.ticket_type.as_deref(), &line.category)? } else { ticket.price };
        let discount = price.currency.amount(discount_at(price.minor, ticket, booking.kind, percent));
        pairs.push((ticket, Line { price, discount, ..line.clone() }));
    }
    let has_new_price = pairs.iter().any(|(ticket, line)| ticket.price != line.price);
    if effect == MoveEffect::Repriced && !has_new_price {
        return Ok(Moved { booking, effect: MoveEffect::Nothing });
    }
    booking.require_as_seen(&tickets, order.tickets_seen.as_deref())?;
    let splits = !same_date && tickets.len() < booking.live_tickets().count();
    let home = if splits { split(&mut tx, &booking).await? } else { booking.id };
    if !same_date && booking.performance.status == programme::Status::Postponed {
        allow_time_to_choose(&mut tx, home, &to).await?;
    }
    let seatings = pairs.iter().map(|(ticket, line)| Seating { booking: home, ticket, line });
    exchange::rehome(&mut tx, &booking.performance, &to, &Vec::from_iter(seatings)).await?;

    let moved = record::load(&mut tx, home).await?;
    let moved = exchange::settle(&mut tx, actor, &booking, &tickets, &moved).await?;
    let stayed = if splits { Some(record::load(&mut tx, booking.id).await?) } else { None };
    let event = Event::Moved { before: &booking, tickets: &tickets, moved: &moved, stayed: stayed.as_ref() };
    event.emit(&mut tx, actor).await?;
    waiting_list::offer(&mut tx, &booking.performance).await?;
    tx.commit().await?;
    Ok(Moved { booking: moved, effect })
}

/// Both performances in order of id, then the customer, and the ticket types, whose limits hold on the new date too,
/// then the booking. Whoever has lost their date to a postponement is not bound by those limits.
async fn lock(tx: &mut PgConnection, order: &Move) -> Result<(Booking, Performance, Option<CustomerQuota>)> {
    let seen = record::load(tx, order.booking).await?;
    let (from, to) = exchange::lock_dates(tx, seen.performance.id, order.to).await?;
    let is_limited = from.id != to.id && from.status != programme::Status::Postponed;
    let quota = match seen.customer {
        Some(customer) if is_limited => Some(quota::lock(tx, to.id, customer).await?),
        _ => None,
    };
    if is_limited {
        let types =
            seen.live_of(&order.tickets).into_iter().filter_map(|ticket| ticket.ticket_type.as_deref()).collect();
        let demand = Demand { code: None, presale: None, types, customer: None };
        demand.require_left(&to, &demand.lock(tx, &to).await?)?;
    }
    Ok((record::lock_within(tx, from.id, order.booking).await?, to, quota))
}

fn movable<'a>(booking: &'a Booking, to: &Performance, order: &Move) -> Result<Vec<&'a Ticket>> {
    let tickets = booking.live_of(&order.tickets);
    if tickets.is_empty() || tickets.len() != order.tickets.len() {
        return Err(Error::invalid("tickets", msg!("move-tickets-gone")));
    }
    if tickets.len() != order.seats.len() {
        let message = msg!("move-wrong-count", count = tickets.len(), chosen = order.seats.len());
        return Err(Error::invalid("seat_ids", message));
    }
    if booking.status == Status::AwaitingPayment && !booking.is_provisional() {
        return Err(Refusal::NotPaid.because(msg!("unpaid-cannot-move")));
    }
    let is_whole = tickets.len() == booking.live_tickets().count();
    if booking.is_provisional() && to.id != booking.performance.id && (!is_whole || to.has_started()) {
        return Err(Refusal::NotPaid.because(msg!("provisional-moves-whole")));
    }
    if to.currency != booking.performance.currency {
        return Err(Error::invalid("to", msg!("move-other-currency")));
    }
    match tickets.iter().find(|ticket| ticket.checked_in_at.is_some()) {
        Some(used) if to.id != booking.performance.id => {
            Err(Refusal::AlreadyCheckedIn.because(msg!("move-checked-in", place = used.place)))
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
    let (mut found, chosen) = (Vec::new(), HashSet::<_>::from_iter(new.1));
    for (performance, seats) in wanted {
        let locked = stock::lock(tx, performance, &seats).await?;
        found.extend(locked.into_iter().filter(|seat| performance == new.0 && chosen.contains(&seat.id)));
    }
    Ok(found)
}

/// A customer who gets a new date only now has at least a week to give it up for a full refund, though not beyond its start.
async fn allow_time_to_choose(tx: &mut PgConnection, booking: BookingId, to: &Performance) -> Result<()> {
    sqlx::query!(
        "update rescheduled_booking set own_refund_until = least(now() + interval '168 hours', $2) where booking_id = $1",
        booking.0,
        to.starts_at.utc(),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// A second booking for the same person, with the same right to a full refund.
async fn split(tx: &mut PgConnection, booking: &Booking) -> Result<BookingId> {
    let id = BookingId(Uuid::now_v7());
    sqlx::query!(
        "with changed as (
             insert into rescheduled_booking (booking_id, rescheduling_id, was, has_kept, own_refund_until)
             select $2, rescheduling_id, was, has_kept, own_refund_until from rescheduled_booking where booking_id = $1)
         insert into booking (id, split_from, performance_id, customer_id, name, reading, email, phone, note, language,
                              search_text, erased_at, channel_id, payment_method, fee_tax_rate, cancel_fee, discount_code_id,
                              discount_percent, presale_code_id, guest_id, is_unproved, sold_as, record_id, sold_by, answers)
         select $2, coalesce(split_from, id), performance_id, customer_id, name, reading, email, phone, note, language,
                search_text, erased_at, channel_id, payment_method, fee_tax_rate, cancel_fee, discount_code_id,
                discount_percent, presale_code_id, guest_id, is_unproved, sold_as, record_id, sold_by, answers
         from booking where id = $1",
        booking.id.0,
        id.0,
    )
    .execute(tx)
    .await?;
    Ok(id)
}

/// A ticket whose seat the party keeps stays in it, so that what is printed on it is still true, and no two
/// tickets have one seat on the way. The others take the other seats in reading order.
fn pair<'a>(tickets: &[&'a Ticket], lines: &'a [Line], same_date: bool) -> Vec<(&'a Ticket, &'a Line)> {
    let kept: HashSet<_> = tickets.iter().filter(|_| same_date).map(|ticket| ticket.seat_id).collect();
    let (staying, vacant): (Vec<_>, Vec<_>) = lines.iter().partition(|line| kept.contains(&line.seat));
    let (staying, mut vacant) =
        (HashMap::<_, _>::from_iter(staying.into_iter().map(|line| (line.seat, line))), vacant.into_iter());
    let mut line_for = |ticket: &Ticket| staying.get(&ticket.seat_id).copied().or_else(|| vacant.next());
    tickets.iter().filter_map(|&ticket| Some((ticket, line_for(ticket)?))).collect()
}

async fn discount_percent(tx: &mut PgConnection, booking: BookingId) -> Result<Option<i32>> {
    Ok(sqlx::query_scalar!("select discount_percent from booking where id = $1", booking.0).fetch_one(tx).await?)
}

/// A percentage and an outside seller's commission stay the same share of the price, and any other discount the same
/// amount.
fn discount_at(price: i64, ticket: &Ticket, kind: Kind, percent: Option<i32>) -> i64 {
    let (discount, was) = (ticket.discount.minor, ticket.price.minor);
    match percent {
        Some(percent) if was == 0 => price * i64::from(percent) / 100,
        None if was == 0 || kind != Kind::Allocation => discount.min(price),
        _ => (i128::from(discount) * i128::from(price) / i128::from(was)) as i64,
    }
}
