//! Tickets to print, a part at a time: one booking's, or a whole date's.

use std::collections::{HashMap, HashSet};

use base::{
    Result,
    actor::{Actor, Role},
    ids::{PerformanceId, TicketId},
};
use sqlx::PgPool;

use crate::{
    orders::{Booking, Status, Ticket, record},
    rights,
};

/// How a performance's bookings are sorted, for printing their tickets and for the door list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorOrder {
    /// By its reading, where there is one.
    Name,
    Seat,
}

impl DoorOrder {
    /// By name, unless it says otherwise.
    pub fn parse(name: &str) -> Self {
        if name == Self::Seat.name() { Self::Seat } else { Self::Name }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Seat => "seat",
        }
    }
}

/// A browser lays out so many codes in a moment.
const PER_PART: usize = 200;

/// Of the tickets that admit, but for those that were handed on. The next part starts after the last ticket of this one,
/// and not after a count, so a sale or a cancellation between two parts has no ticket printed twice or passed over.
#[derive(Debug)]
pub struct Part {
    /// How many are in the parts before it.
    pub before: usize,
    pub total: usize,
    tickets: Vec<TicketId>,
}

impl Part {
    pub fn of_booking(booking: &Booking, after: Option<TicketId>) -> Self {
        let admits = |ticket: &Ticket| {
            booking.status == Status::Confirmed && ticket.cancelled_at.is_none() && ticket.handed_to.is_none()
        };
        Self::cut(&Vec::from_iter(booking.tickets.iter().map(|ticket| (ticket.id, admits(ticket)))), after)
    }

    /// With the bookings that its tickets are in. An outside seller prints its own.
    pub async fn of_date(
        db: &PgPool,
        actor: Actor,
        id: PerformanceId,
        order: DoorOrder,
        only_desk_sales: bool,
        after: Option<TicketId>,
    ) -> Result<(Self, Vec<Booking>)> {
        rights::for_performance(db, actor, Role::Seller, id).await?;
        let rows = sqlx::query!(
            r#"select ticket.id, booking_id, status = 'confirmed' and cancelled_at is null and handed_to is null as "admits!"
               from booking join ticket on booking_id = booking.id join seat on seat.id = seat_id
               where booking.performance_id = $1 and sold_as <> 'allocation' and (customer_id is null or not $2)
               order by case when $3 then coalesce(reading, nullif(name, '')) end collate "ja-x-icu",
                        case when $3 then booking.id end, ordinal, ticket.id"#,
            id.0,
            only_desk_sales,
            order == DoorOrder::Name,
        );
        let rows = rows.fetch_all(db).await?;
        let part = Self::cut(&Vec::from_iter(rows.iter().map(|row| (row.id, row.admits))), after);
        let tickets: HashSet<_> = part.tickets.iter().collect();
        let ids: HashSet<_> = rows.iter().filter(|row| tickets.contains(&row.id)).map(|row| row.booking_id).collect();
        let bookings = record::load_many(&mut *db.acquire().await?, &Vec::from_iter(ids)).await?;
        Ok((part, bookings))
    }

    /// Each of `all` comes with whether it admits.
    fn cut(all: &[(TicketId, bool)], after: Option<TicketId>) -> Self {
        let start = all.iter().position(|&(id, _)| Some(id) == after).map_or(0, |last| last + 1);
        let (earlier, later) = all.split_at(start);
        let [earlier, mut tickets] =
            [earlier, later].map(|some| Vec::from_iter(some.iter().filter_map(|&(id, admits)| admits.then_some(id))));
        let (before, total) = (earlier.len(), earlier.len() + tickets.len());
        tickets.truncate(PER_PART);
        Self { before, total, tickets }
    }

    /// How many are in it and in the parts before it.
    pub fn through(&self) -> usize {
        self.before + self.tickets.len()
    }

    /// The `after` of the next part, if there is one.
    pub fn next(&self) -> Option<TicketId> {
        self.tickets.last().copied().filter(|_| self.through() < self.total)
    }

    /// In the order in which they are printed.
    pub fn among<'a>(&self, bookings: &'a [Booking]) -> Vec<(&'a Booking, &'a Ticket)> {
        let live = |booking: &'a Booking| booking.live_tickets().map(move |ticket| (ticket.id, (booking, ticket)));
        let live: HashMap<_, _> = bookings.iter().flat_map(live).collect();
        self.tickets.iter().filter_map(|id| live.get(id).copied()).collect()
    }
}
