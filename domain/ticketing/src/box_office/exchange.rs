//! What moving one party and transferring a whole house share: the tickets change seats, their old charges are taken
//! back and the new ones made, and any difference is settled.

use std::collections::HashMap;

use base::{
    Result,
    actor::Actor,
    ids::{BookingId, PerformanceId},
};
use sqlx::PgConnection;

use crate::{
    ledger,
    ledger::{Cause, Holding, Row},
    orders::{Booking, Line, Ticket, paid},
    programme::{Performance, Status, performance},
    stock,
};

/// Where a ticket goes.
pub(crate) struct Seating<'a> {
    /// The one that is to have it.
    pub booking: BookingId,
    pub ticket: &'a Ticket,
    /// The ticket keeps its type and its fee.
    pub line: &'a Line,
}

/// Shared, and in order of id. They may be the same.
pub(crate) async fn lock_dates(
    tx: &mut PgConnection,
    from: PerformanceId,
    to: PerformanceId,
) -> Result<(Performance, Performance)> {
    let first = performance::lock_shared(tx, from.min(to)).await?;
    let second = performance::lock_shared(tx, from.max(to)).await?;
    Ok(if from < to { (first, second) } else { (second, first) })
}

/// The bookings and the seats on both dates are locked. A booking that changes its date takes that date's deadlines.
pub(crate) async fn rehome(
    tx: &mut PgConnection,
    from: &Performance,
    to: &Performance,
    seatings: &[Seating<'_>],
) -> Result<()> {
    let (old, new): (Vec<_>, Vec<_>) = seatings.iter().map(|each| (each.ticket.seat_id, each.line.seat)).unzip();
    stock::give_back(tx, from.id, &old).await?;
    stock::sell(tx, to.id, &new).await?;
    let (ids, bookings, categories, prices, discounts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (seatings.iter())
        .map(|Seating { booking, ticket, line }| {
            (ticket.id, *booking, line.category.as_str(), line.price.minor, line.discount.minor)
        })
        .collect();
    sqlx::query!(
        "with rehomed as (
             update booking
             set performance_id = $1, cancel_until = $2, pay_by = pay_by_before(booking, $3), is_transferred = $4
             where id = any($6) and performance_id <> $1)
         update ticket
         set booking_id = new.booking_id, performance_id = $1, seat_id = new.seat_id, category = new.category,
             price = new.price, discount = new.discount,
             checked_in_at = case when performance_id = $1 then checked_in_at end
         from unnest($5::uuid[], $6::uuid[], $7::bigint[], $8::text[], $9::bigint[], $10::bigint[])
             as new (id, booking_id, seat_id, category, price, discount)
         where ticket.id = new.id",
        to.id.0,
        to.cancel_deadline().utc(),
        to.starts_at.utc(),
        from.status == Status::Postponed,
        ids as _,
        bookings as _,
        new as _,
        categories as _,
        &prices,
        &discounts,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// `tickets` of `before` are now in `moved`. Returns the rows that take back their old charges, and those that make
/// the new.
pub(crate) fn charges(before: &Booking, tickets: &[&Ticket], moved: &Booking) -> (Vec<Row>, Vec<Row>) {
    let arrived = moved.live_of(&Vec::from_iter(tickets.iter().map(|ticket| ticket.id)));
    let old = before.charges_for(tickets, Cause::Exchange).into_iter().map(Row::reversed).collect();
    (old, moved.charges_for(&arrived, Cause::Exchange))
}

/// `tickets` of `before` are now in `moved`, which may be the same booking. Returns that, as it then stands.
pub(super) async fn settle(
    tx: &mut PgConnection,
    actor: Actor,
    before: &Booking,
    tickets: &[&Ticket],
    moved: &Booking,
) -> Result<Booking> {
    let now: HashMap<_, _> = moved.live_tickets().map(|ticket| (ticket.id, (ticket.price, ticket.discount))).collect();
    let is_as_charged = |was: &&Ticket| now.get(&was.id) == Some(&(was.price, was.discount));
    if before.performance.id == moved.performance.id && tickets.iter().all(is_as_charged) {
        return Ok(moved.clone());
    }
    let (mut old, mut new) = charges(before, tickets, moved);

    if before.id == moved.id {
        new.extend(moved.lapsed_reduction(before.balance.after(&old).after(&new)));
    } else {
        // A reduction, and then money, follow the tickets as far as the old booking has no use for them.
        if let Some(lapsed) = before.lapsed_reduction(before.balance.after(&old)) {
            old.push(lapsed);
            new.push(moved.reduction(lapsed.amount.min(moved.balance.after(&new).charged)));
        }
        let carried = before.balance.after(&old).surplus().min(moved.balance.after(&new).due());
        for Holding { payment, tender, amount, .. } in Holding::draw(ledger::holdings(tx, &[before.id]).await?, carried)
        {
            old.push(before.posting().payment(Cause::Exchange, -amount, tender, payment));
            new.push(moved.posting().payment(Cause::Exchange, amount, tender, payment));
        }
    }
    ledger::append(tx, Some(actor), &[old, new].concat()).await?;
    if before.id != moved.id {
        paid::settle(tx, Some(actor), before.id, Cause::Exchange).await?;
    }
    Ok(paid::settle(tx, Some(actor), moved.id, Cause::Exchange).await?.0)
}
