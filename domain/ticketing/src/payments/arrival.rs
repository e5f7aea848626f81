//! Money that the provider has taken. It buys the tickets, or it goes back.

use base::{
    Error, Result,
    ids::{BookingId, PaymentId},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{checkout, checkout::Checkout, desk};
use crate::{
    ledger,
    ledger::{
        Cause, Tender,
        concern::{Concern, ConcernKind},
    },
    orders::{
        Booking, Event, Status, Ticket, cancel, paid, quota,
        quota::CustomerQuota,
        record,
        usage::{Demand, Usage},
    },
    pricing::Method,
    programme::performance,
    stock,
    stock::Taker,
};

/// Records the money of a checkout, once however often it is told. True if an expired order got its seats back.
pub async fn receive(db: &PgPool, checkout: &Checkout, session: &str, intent: &str) -> Result<bool> {
    if checkout.status == checkout::Status::Paid {
        return Ok(false);
    }
    let mut tx = db.begin().await?;
    let (mut booking, mut limits) = (record::lock(&mut tx, checkout.booking).await?, None);
    if booking.status == Status::Expired {
        tx.rollback().await?;
        tx = db.begin().await?;
        let (locked, within) = lock_for_sale(&mut tx, checkout.booking).await?;
        (booking, limits) = (locked, Some(within));
    }
    let marked = sqlx::query!(
        "update checkout set status = 'paid', session_id = $2, payment_intent = $3, url = null, check_at = null
         where id = $1 and status <> 'paid'",
        checkout.id.0,
        session,
        intent,
    );
    if marked.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(false);
    }
    let date = &booking.performance;
    if booking.status == Status::AwaitingPayment && date.has_started() && date.ends_at().utc() <= date.as_of {
        cancel::expire(&mut tx, &booking).await?;
        booking = record::load(&mut tx, booking.id).await?;
    }

    let (payment, amount) = (PaymentId(Uuid::now_v7()), checkout.amount.minor);
    let tender = if checkout.method == Method::Konbini { Tender::Konbini } else { Tender::Card };
    desk::record_payment(&mut tx, None, &booking, payment, (tender, amount), Some(intent)).await?;
    let is_restored = match limits {
        Some(limits) if booking.status == Status::Expired => restore(&mut tx, &booking, &limits, amount).await?,
        _ => false,
    };

    let cause = if booking.status == Status::Expired { Cause::Expired } else { Cause::Cancelled };
    let (booking, refunds) = paid::settle(&mut tx, None, booking.id, cause).await?;
    if refunds.iter().map(|refund| refund.part.amount).sum::<i64>() >= amount {
        Event::LateMoney { booking: &booking, payment, refunds: &refunds }.emit(&mut tx, None).await?;
        let detail = if booking.has_ended() { msg!("late-money-had-no-seats") } else { msg!("late-money-was-not-due") };
        let concern = Concern {
            kind: ConcernKind::LateMoney,
            subject: session,
            booking: Some(booking.id),
            amount: checkout.amount,
            detail: Some(detail),
        };
        concern.raise(&mut tx).await?;
    } else if !refunds.is_empty() {
        Event::RefundedByItself { booking: &booking, refunds: &refunds }.emit(&mut tx, None).await?;
    }
    tx.commit().await?;
    Ok(is_restored)
}

/// What an order has to fit within to be sold again. All of it is locked.
struct Limits {
    quota: Option<CustomerQuota>,
    code: Option<String>,
    /// The presale's code that the order needed.
    presale: Option<String>,
    usage: Usage,
    is_account_open: bool,
}

/// The limits and the account come before the booking in the order of locks.
async fn lock_for_sale(tx: &mut PgConnection, id: BookingId) -> Result<(Booking, Limits)> {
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
    let wanted = Demand { presale: presale.as_deref(), ..demand(&seen, &seen.tickets, code.as_deref()) };
    let usage = wanted.lock(tx, &performance).await?;
    let account = sqlx::query_scalar!(
        "select id from account where id = $1 and disabled_at is null for key share",
        seen.customer.map(|customer| customer.0),
    );
    let is_account_open = account.fetch_optional(&mut *tx).await?.is_some();
    Ok((record::lock_within(tx, performance.id, id).await?, Limits { quota, code, presale, usage, is_account_open }))
}

fn demand<'a>(booking: &Booking, tickets: &'a [Ticket], code: Option<&'a str>) -> Demand<'a> {
    let types = tickets.iter().filter_map(|ticket| ticket.ticket_type.as_deref()).collect();
    Demand { code, presale: None, types, customer: booking.customer }
}

/// Gives an expired order the tickets that it lost, if `amount` pays for them and they could be sold to it now.
async fn restore(tx: &mut PgConnection, booking: &Booking, limits: &Limits, amount: i64) -> Result<bool> {
    let performance = &booking.performance;
    let ended_at = |ticket: &Ticket| ticket.cancelled_at.map(|time| time.utc());
    let expired_at = booking.tickets.iter().filter_map(ended_at).max();
    let lost = booking.tickets.iter().filter(|ticket| ended_at(ticket) == expired_at);
    let tickets: Vec<_> = lost.map(|ticket| Ticket { cancelled_at: None, ..ticket.clone() }).collect();
    let revived = Booking { tickets, ..booking.clone() };
    let charges = revived.charges_for(&Vec::from_iter(&revived.tickets), Cause::Order);

    let may_be_sold = limits.is_account_open
        && (limits.presale.is_none() || limits.usage.pass.as_ref().is_some_and(|pass| !pass.is_spent))
        && performance.status.is_going_ahead()
        && !performance.has_started()
        && booking.balance.after(&charges).due() <= amount
        && limits
            .quota
            .as_ref()
            .is_some_and(|quota| quota.require_room_for(performance, revived.tickets.len()).is_ok())
        && demand(booking, &revived.tickets, limits.code.as_deref()).require_left(performance, &limits.usage).is_ok();
    if !may_be_sold {
        return Ok(false);
    }
    let (places, seated): (Vec<_>, Vec<_>) = revived.tickets.iter().partition(|ticket| ticket.place.is_unreserved());
    let (mut ids, mut seats): (Vec<_>, Vec<_>) = seated.iter().map(|ticket| (ticket.id, ticket.seat_id)).unzip();
    let taker = Taker { customer: None, block: limits.usage.block() };
    match stock::lock(tx, performance.id, &seats).await {
        Ok(locked) if locked.iter().all(|seat| seat.is_open_to(taker)) => {}
        // The latter: a seat has been taken out of the hall.
        Ok(_) | Err(Error::Invalid { .. }) => return Ok(false),
        Err(error) => return Err(error),
    }
    let had: Vec<_> = places.iter().map(|ticket| (ticket.seat_id, &ticket.place)).collect();
    let stand_ins = stock::places::stand_ins_opening(tx, performance.id, &had, taker.block).await?;
    for ticket in places {
        let Some(place) = stand_ins.get(&ticket.seat_id) else { return Ok(false) };
        ids.push(ticket.id);
        seats.push(place.id);
    }

    stock::sell(tx, performance.id, &seats).await?;
    sqlx::query!(
        "with revived as (update ticket set cancelled_at = null, seat_id = new.seat_id
                          from unnest($1::uuid[], $3::bigint[]) as new (id, seat_id) where ticket.id = new.id)
         update booking set status = 'confirmed' where id = $2",
        &ids as _,
        booking.id.0,
        &seats as _,
    )
    .execute(&mut *tx)
    .await?;
    ledger::append(tx, None, &charges).await?;
    Event::RestoredSeats { booking: &revived }.emit(tx, None).await?;
    Event::Confirmed { booking: &revived }.emit(tx, None).await?;
    Ok(true)
}
