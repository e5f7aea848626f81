//! The money side of moving tickets: the old charges are taken back, the new ones made, and the difference settled.

use base::{Result, actor::Actor};
use sqlx::PgConnection;

use crate::{
    ledger,
    ledger::{Cause, Holding, Row},
    orders::{Booking, Ticket, paid},
};

/// `tickets` of `before` are now in `moved`, which may be the same booking. Returns that, as it then stands.
pub(super) async fn settle(
    tx: &mut PgConnection,
    actor: Actor,
    before: &Booking,
    tickets: &[&Ticket],
    moved: &Booking,
) -> Result<Booking> {
    let arrived = moved.live_of(&Vec::from_iter(tickets.iter().map(|ticket| ticket.id)));
    let is_as_charged = |now: &&Ticket| tickets.iter().any(|was| was.id == now.id && was.charge() == now.charge());
    if before.performance.id == moved.performance.id && arrived.iter().all(is_as_charged) {
        return Ok(moved.clone());
    }
    let mut old: Vec<_> = before.charges_for(tickets, Cause::Exchange).into_iter().map(Row::reversed).collect();
    let mut new = moved.charges_for(&arrived, Cause::Exchange);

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
            old.push(before.folio().payment(Cause::Exchange, -amount, tender, payment));
            new.push(moved.folio().payment(Cause::Exchange, amount, tender, payment));
        }
    }
    ledger::append(tx, Some(actor), &[old, new].concat()).await?;
    if before.id != moved.id {
        paid::settle(tx, Some(actor), before.id, Cause::Exchange).await?;
    }
    Ok(paid::settle(tx, Some(actor), moved.id, Cause::Exchange).await?.0)
}
