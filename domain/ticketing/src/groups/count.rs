//! A group's final count, which may be lower than it booked, or higher.

use base::{
    Error, Result,
    actor::Actor,
    ids::{BookingId, SeatId},
    money::Money,
    msg,
};
use sqlx::{PgConnection, PgPool};

use super::{Group, Terms, seats::House};
use crate::{
    box_office::discretion::require_may_cancel,
    ledger::Cause,
    orders::{Choices, SeatChoice, Ticket, addition, cancel, decide::Request, policy::Policy},
    stock::Availability,
    waiting_list,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Recount<'a> {
    pub count: usize,
    /// Those that go or come. None: the last unused ones go, free places after all others, and the nearest come.
    pub seats: Option<&'a [SeatId]>,
    /// Without this, a blocked seat is refused with a warning.
    pub even_if_blocked: bool,
    /// The new total that staff were shown.
    pub total: Option<i64>,
    /// The group's edition.
    pub seen: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// Those that go or come.
    pub seats: SeatChoice,
    /// The booking's, afterwards.
    pub total: Money,
    /// None if they go.
    choices: Option<Choices>,
}

impl Group {
    /// For a count that is not the present one. It holds no seat.
    pub async fn difference(&self, db: &PgPool, recount: Recount<'_>) -> Result<Difference> {
        self.difference_within(&mut *db.acquire().await?, recount).await
    }

    async fn difference_within(&self, db: &mut PgConnection, recount: Recount<'_>) -> Result<Difference> {
        self.require_live()?;
        if recount.count == 0 {
            return Err(Error::invalid("count", msg!("group-count-is-none")));
        }
        let (booking, count) = (&self.booking, recount.count.abs_diff(self.count()));
        let amount = |minor| booking.performance.currency.amount(minor);
        let chosen = recount.seats.map(|seats| SeatChoice::for_staff(seats.iter().copied())).transpose()?;
        let require_count = |chosen: usize| match chosen == count {
            true => Ok(()),
            false => Err(Error::invalid("seat_ids", msg!("group-wrong-count", count, chosen))),
        };

        if recount.count < self.count() {
            let seats = chosen.map_or_else(|| self.last_seats(count), Ok)?;
            let going = self.tickets_in(&seats);
            require_count(going.len())?;
            let total = booking.balance.after(&booking.rows_to_end(&going, Cause::Cancelled, false)).charged;
            return Ok(Difference { seats, total: amount(total), choices: None });
        }
        let (performance, layout) = (&booking.performance, booking.performance.layout_within(db).await?);
        Policy::Desk { even_if_blocked: recount.even_if_blocked, seen: None }.require_open(performance)?;
        let seats = match chosen {
            Some(seats) => seats,
            None => {
                let house = House { layout: &layout, availability: Availability::of(&mut *db, performance).await? };
                house.near(&Vec::from_iter(booking.live_tickets().map(|ticket| ticket.seat_id)), count)?
            }
        };
        require_count(seats.len())?;
        let terms = Terms { price: self.price.map(|price| price.minor), ..Terms::default() };
        let (choices, quote) = terms.priced(performance, &layout, &seats)?;
        Ok(Difference { seats, total: amount(booking.balance.charged + quote.total().minor), choices: Some(choices) })
    }

    fn last_seats(&self, count: usize) -> Result<SeatChoice> {
        let mut tickets: Vec<_> = self.booking.live_tickets().collect();
        tickets.sort_by_key(|ticket| (ticket.checked_in_at.is_none(), ticket.price.minor > 0));
        SeatChoice::for_staff(tickets.iter().rev().take(count).map(|ticket| ticket.seat_id))
    }

    fn tickets_in(&self, seats: &SeatChoice) -> Vec<&Ticket> {
        self.booking.live_tickets().filter(|ticket| seats.contains(&ticket.seat_id)).collect()
    }
}

/// False if that was its count already.
pub async fn set(db: &PgPool, actor: Actor, id: BookingId, recount: Recount<'_>) -> Result<bool> {
    let mut tx = db.begin().await?;
    let group = super::lock(&mut tx, actor, id).await?;
    group.require_live()?;
    if recount.count == group.count() {
        return Ok(false);
    }
    Error::unless_current(recount.seen, &group.edition())?;
    let Difference { seats, total, choices } = group.difference_within(&mut tx, recount).await?;
    if recount.total.is_some_and(|seen| seen != total.minor) {
        return Err(Error::Stale(msg!("group-total-differs", total)));
    }
    if let Some(choices) = &choices {
        let (policy, wanted) = (Policy::Desk { even_if_blocked: recount.even_if_blocked, seen: None }, seats.into());
        addition::add(&mut tx, actor, &group.booking, Request { choices, ..Request::plain(&policy, &wanted) }).await?;
    } else {
        let going = group.tickets_in(&seats);
        require_may_cancel(&mut *tx, actor, &group.booking, &going, false).await?;
        cancel::void(&mut tx, actor, &group.booking, &going, false).await?;
        waiting_list::offer(&mut tx, &group.booking.performance).await?;
    }
    tx.commit().await?;
    Ok(true)
}
