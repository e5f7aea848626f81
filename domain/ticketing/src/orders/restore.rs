//! Giving an expired order its tickets back when its money comes after all. It is decided as a new sale is.

use base::{
    Error, Result,
    ids::{AccountId, BookingId},
};
use sqlx::PgConnection;

use super::{
    AgreedPrice, Booking, Choices, Event, SeatChoice, Ticket,
    decide::{Request, decide},
    hold, paid,
    policy::Policy,
    quota::{self, CustomerQuota},
    record,
    usage::{Demand, Usage},
};
use crate::{
    ledger::{self, Cause},
    programme::performance,
    stock::{self, LockedSeat},
};

/// What an order has to fit within to be sold again. All of it is locked.
pub(crate) struct Limits {
    /// None if the account has been closed, or there never was one.
    customer: Option<(AccountId, CustomerQuota)>,
    code: Option<String>,
    /// The order counts as a use of a presale's code.
    needs_pass: bool,
    usage: Usage,
}

/// The limits and the account come before the booking in the order of locks.
pub(crate) async fn lock(tx: &mut PgConnection, id: BookingId) -> Result<(Booking, Limits)> {
    let seen = record::load(tx, id).await?;
    let performance = performance::lock_shared(tx, seen.performance.id).await?;
    let quota = match seen.customer {
        Some(customer) => Some(quota::lock(tx, performance.id, customer).await?),
        None => None,
    };
    let codes = sqlx::query!(
        "select (select folded from discount_code where id = discount_code_id) as discount,
                (select folded from presale_code where id = presale_code_id) as presale
         from booking where id = $1",
        id.0,
    );
    let (code, presale) = codes.fetch_one(&mut *tx).await.map(|codes| (codes.discount, codes.presale))?;
    let types = seen.tickets.iter().filter_map(|ticket| ticket.ticket_type.as_deref()).collect();
    let demand = Demand { code: code.as_deref(), presale: presale.as_deref(), types, customer: seen.customer };
    let usage = demand.lock(tx, &performance).await?;
    let account = sqlx::query_scalar!(
        "select id from account where id = $1 and disabled_at is null for key share",
        seen.customer.map(|customer| customer.0),
    );
    let customer = account.fetch_optional(&mut *tx).await?.zip(quota);
    let limits = Limits { customer, code, needs_pass: presale.is_some(), usage };
    Ok((record::lock_within(tx, performance.id, id).await?, limits))
}

/// False unless `amount` pays for the tickets that the order lost, and they could be sold to it now.
pub(crate) async fn sell_again(tx: &mut PgConnection, booking: &Booking, limits: &Limits, amount: i64) -> Result<bool> {
    let (performance, usage) = (&booking.performance, &limits.usage);
    let mut revived = Booking { tickets: lost_by_expiring(booking), ..booking.clone() };
    let charges = |order: &Booking| order.charges_for(&Vec::from_iter(&order.tickets), Cause::Order);
    let Some((customer, quota)) = &limits.customer else { return Ok(false) };
    let lacks_pass = limits.needs_pass && usage.pass.as_ref().is_none_or(|pass| pass.is_spent);
    if lacks_pass || booking.balance.after(&charges(&revived)).due() > amount {
        return Ok(false);
    }
    let Some(seats) = lock_seats(tx, &revived, usage.block()).await? else { return Ok(false) };

    let sold = || seats.iter().map(|seat| seat.id).zip(&revived.tickets);
    let types = sold().filter_map(|(seat, ticket)| Some((seat, ticket.ticket_type.clone()?)));
    let mut choices = Choices::new(types, limits.code.as_deref().unwrap_or_default(), booking.method);
    let as_sold = |ticket: &Ticket| AgreedPrice { price: ticket.price.minor, discount: ticket.discount.minor };
    choices.agreed_prices.extend(sold().map(|(seat, ticket)| (seat, as_sold(ticket))));
    let (places, ids): (Vec<_>, Vec<_>) = sold().map(|(seat, ticket)| (seat, ticket.id)).unzip();
    let (policy, wanted) = (Policy::LatePayment(*customer), SeatChoice::for_staff(places.iter().copied())?.into());
    let request = Request { choices: &choices, ..Request::plain(&policy, &wanted) };
    if decide(performance, request, Some(quota), &seats, usage, None).is_err() {
        return Ok(false);
    }

    stock::sell(tx, performance.id, &places).await?;
    sqlx::query!(
        "update ticket set cancelled_at = null, seat_id = new.seat_id
         from unnest($1::uuid[], $2::bigint[]) as new (id, seat_id) where ticket.id = new.id",
        &ids as _,
        &places as _,
    )
    .execute(&mut *tx)
    .await?;
    paid::mark_confirmed(tx, booking.id).await?;
    hold::settle(tx, performance.id, &[*customer]).await?;
    revived.tickets.iter_mut().zip(places).for_each(|(ticket, seat)| ticket.seat_id = seat);
    ledger::append(tx, None, &charges(&revived)).await?;
    Event::RestoredSeats { booking: &revived }.emit(tx, None).await?;
    Event::Confirmed { booking: &revived }.emit(tx, None).await?;
    Ok(true)
}

/// Not those that were cancelled before.
fn lost_by_expiring(booking: &Booking) -> Vec<Ticket> {
    let ended_at = |ticket: &Ticket| ticket.cancelled_at.map(|time| time.utc());
    let expired_at = booking.tickets.iter().filter_map(ended_at).max();
    let lost = booking.tickets.iter().filter(|ticket| ended_at(ticket) == expired_at);
    lost.map(|ticket| Ticket { cancelled_at: None, ..ticket.clone() }).collect()
}

/// For each ticket, its own seat or any place in its area. None if an area is full, or a seat has left the hall.
async fn lock_seats(tx: &mut PgConnection, booking: &Booking, block: Option<&str>) -> Result<Option<Vec<LockedSeat>>> {
    let had = Vec::from_iter(booking.tickets.iter().map(|ticket| (ticket.seat_id, &ticket.place)));
    let reserved = Vec::from_iter(had.iter().filter(|(_, place)| !place.is_unreserved()).map(|&(seat, _)| seat));
    let reserved = match stock::lock(tx, booking.performance.id, &reserved).await {
        Err(Error::Invalid { .. }) => return Ok(None),
        locked => locked?,
    };
    let mut seats = stock::places::lock_alternatives(tx, booking.performance.id, &had, block).await?;
    seats.extend(reserved.into_iter().map(|seat| (seat.id, seat)));
    Ok(had.iter().map(|(seat, _)| seats.remove(seat)).collect())
}
