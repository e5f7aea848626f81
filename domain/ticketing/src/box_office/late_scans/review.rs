//! What staff look at once the doors are back: the clashes, and who went in without paying.

use std::collections::{HashMap, HashSet};

use base::{
    Result,
    actor::{Actor, Role},
    hall_time::HallTime,
    ids::{BookingId, PerformanceId, TicketId},
    messages::Value,
    money::Money,
    paging::{self, Page},
};
use sqlx::PgPool;

use super::Outcome;
use crate::{
    halls::Place,
    orders::{Kind, record},
    programme::{Performance, performance},
    rights,
};

#[derive(Debug)]
pub struct Reviewed {
    pub booking: BookingId,
    pub reference: String,
    pub ticket: TicketId,
    pub holder: Value,
    pub place: Place,
    /// By the whole booking, now.
    pub due: Money,
    pub outcome: Outcome,
    pub scan: CheckIn,
    /// The check-in that the ticket had already.
    pub other: Option<CheckIn>,
}

#[derive(Debug)]
pub struct CheckIn {
    pub at: HallTime,
    /// The name of the member of staff.
    pub by: String,
}

pub async fn clashes(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<i64> {
    rights::for_performance(db, actor, Role::Door, id).await?;
    let count = sqlx::query_scalar!(
        r#"select count(*) as "count!" from late_scan where performance_id = $1 and outcome > 'admitted'"#,
        id.0,
    );
    Ok(count.fetch_one(db).await?)
}

/// The clashes first, then those with money due, then the rest. The cursor is a count of rows to skip.
pub async fn list(
    db: &PgPool,
    actor: Actor,
    id: PerformanceId,
    skip: u32,
) -> Result<(Performance, Page<Reviewed, u32>)> {
    rights::for_performance(db, actor, Role::Door, id).await?;
    let performance = performance::get(db, Some(actor), id).await?;
    let rows = sqlx::query!(
        r#"select ticket.id, booking_id, scanned_at, outcome as "outcome: Outcome", sender.name as sent_by,
                  other_at, other.name as "other_by?"
           from late_scan join ticket on ticket.id = ticket_id join booking on booking.id = booking_id
           cross join balance(booking.id)
           join account as sender on sender.id = sent_by left join account as other on other.id = other_by
           where late_scan.performance_id = $1
             and ($4::uuid[] is null or (select show_id from performance where id = booking.performance_id) = any($4))
           order by outcome = 'admitted', charged <= paid or sold_as = 'allocation', scanned_at, ticket.id, late_scan.id
           offset $2 limit $3"#,
        id.0,
        i64::from(skip),
        paging::FETCH,
        actor.shows.only(),
    );
    let rows = rows.fetch_all(db).await?;
    let ids = Vec::from_iter(rows.iter().map(|row| row.booking_id).collect::<HashSet<_>>());
    let bookings = record::load_many(&mut *db.acquire().await?, &ids).await?;
    let bookings: HashMap<_, _> = bookings.iter().map(|booking| (booking.id, booking)).collect();
    let check_in = |at, by| CheckIn { at: performance.hall.time_zone.at(at), by };
    let reviewed = rows.into_iter().filter_map(|row| {
        let booking = bookings.get(&row.booking_id)?;
        let ticket = booking.ticket(row.id).ok()?;
        let due = if booking.kind == Kind::Allocation { 0 } else { booking.balance.due() };
        Some(Reviewed {
            booking: booking.id,
            reference: booking.reference.clone(),
            ticket: ticket.id,
            holder: booking.holder_of(ticket),
            place: ticket.place.clone(),
            due: booking.performance.currency.amount(due),
            outcome: row.outcome,
            scan: check_in(row.scanned_at, row.sent_by),
            other: row.other_at.map(|at| check_in(at, row.other_by.unwrap_or_default())),
        })
    });
    let page = Page::after(skip, reviewed.collect());
    Ok((performance, page))
}
