//! Issuing a receipt, or the statement of a refund.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    hall_time::HallTime,
    ids::{BookingId, RefundId},
    messages::ToValue,
    msg, text,
};
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Document, Issuer, Papers, document};
use crate::orders::{Booking, record};

/// Of each document. Staff can issue more.
pub const MAX_COPIES: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub booking: BookingId,
    /// None for the receipt.
    pub refund: Option<RefundId>,
    pub name: &'a str,
    /// How many copies there were when it was asked for.
    pub copies_seen: usize,
    pub total_seen: i64,
}

/// False if the same request has been met already.
pub async fn issue(db: &PgPool, actor: Actor, request: Request<'_>) -> Result<bool> {
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, request.booking).await?;
    let papers = Papers::of(&mut tx, actor, booking).await?;
    let (booking, copies) = (&papers.booking, papers.copies(request.refund));
    let contents = papers.contents(request.refund)?.ok_or_else(|| Error::Stale(msg!("receipt-has-no-money")))?;
    let name = text::line("name", request.name, 100)?;

    let is_repeated = copies.get(request.copies_seen).is_some_and(|next| {
        next.name.as_ref() == Some(&name) && next.document.contents.total.minor == request.total_seen
    });
    if is_repeated {
        return Ok(false);
    } else if booking.is_erased {
        // Nothing would erase the name again.
        return Err(Error::invalid("name", msg!("receipt-booking-erased")));
    } else if request.copies_seen != copies.len() {
        return Err(Error::Stale(msg!("receipt-issued-meanwhile")));
    } else if request.total_seen != contents.total.minor {
        return Err(Error::Stale(msg!("receipt-total-changed", total = contents.total)));
    } else if copies.len() >= MAX_COPIES && !actor.is_for(Role::Seller, booking.performance.show_id) {
        return Err(Error::invalid("name", msg!("receipt-too-many-copies", most = MAX_COPIES)));
    }

    let mut repeats =
        if request.refund.is_none() { before_an_exchange(&mut tx, booking.id).await? } else { Vec::new() };
    repeats.extend(copies.iter().map(|copy| copy.number.clone()));
    let document = Document {
        issuer: Issuer::current(&mut tx).await?,
        performance: booking.performance.to_value(),
        sold_on: sold_at(&mut tx, booking).await?.date(),
        contents: contents.clone(),
        repeats,
    };
    sqlx::query!(
        "insert into receipt (booking_id, number, refund_id, name, document, ledger_id)
         values ($1, (select coalesce(max(number), 0) + 1 from receipt where booking_id = $1), $2, $3, $4,
                 (select max(id) from ledger where booking_id = $1))",
        booking.id.0,
        request.refund.map(|id| id.0),
        name,
        Json(&document) as _,
    )
    .execute(&mut *tx)
    .await?;
    let amount = if request.refund.is_some() { contents.total.negated() } else { contents.total };
    let entry = Entry::new(Action::IssuedReceipt, booking.id.0, &booking.reference).with(Field::Amount, amount);
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// Tickets that a move has split off were sold with the rest.
async fn sold_at(tx: &mut PgConnection, booking: &Booking) -> Result<HallTime> {
    let at = sqlx::query_scalar!(
        "select created_at from booking where id = (select coalesce(split_from, id) from booking where id = $1)",
        booking.id.0,
    );
    Ok(booking.performance.hall.time_zone.at(at.fetch_one(tx).await?))
}

/// The receipts of other bookings that were for money which an exchange has since brought to this one.
async fn before_an_exchange(tx: &mut PgConnection, id: BookingId) -> Result<Vec<String>> {
    let receipts = sqlx::query!(
        "select distinct reference, receipt.number
         from ledger as arrived
         join ledger as departed on departed.payment_id = arrived.payment_id and departed.id < arrived.id
         join receipt on receipt.booking_id = departed.booking_id and receipt.ledger_id < departed.id
         join booking on booking.id = receipt.booking_id
         where arrived.booking_id = $1 and departed.booking_id <> $1 and receipt.refund_id is null
           and (arrived.kind, arrived.cause, departed.kind, departed.cause) = ('payment', 'exchange', 'payment', 'exchange')
           and arrived.amount > 0 and departed.amount < 0
         order by 1, 2",
        id.0,
    );
    Ok(receipts.map(|row| document::number(&row.reference, row.number)).fetch_all(tx).await?)
}
