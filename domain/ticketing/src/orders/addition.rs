//! More seats for a booking that exists, by the rules of any sale.

use base::{Result, actor::Actor};
use sqlx::PgConnection;

use super::{
    Booking, Event, charges,
    decide::Request,
    issue, paid,
    reserve::{Locking, only, reserve},
};
use crate::{ledger, ledger::Cause, stock};

/// The booking is locked, and so the request may use no code and no limited type. It pays no second fee as an order.
pub(crate) async fn add(tx: &mut PgConnection, actor: Actor, booking: &Booking, request: Request<'_>) -> Result<()> {
    let (decisions, _) = reserve(tx, &booking.performance, &[request], Locking::Wait).await?;
    let quote = only(decisions)?;
    stock::sell(tx, booking.performance.id, &quote.seats()).await?;
    let tickets = issue::write_tickets(tx, booking, quote.lines).await?;
    let charges = |ticket| charges::of_ticket(booking.posting(), Cause::Order, ticket, booking.fee_tax_rate);
    let rows: Vec<_> = tickets.iter().flat_map(charges).collect();
    ledger::append(tx, Some(actor), &rows).await?;
    let (new, _) = paid::settle(tx, Some(actor), booking.id, Cause::Order).await?;
    Event::TicketsAdded { old: booking, new: &new, tickets: &tickets }.emit(tx, actor).await
}
