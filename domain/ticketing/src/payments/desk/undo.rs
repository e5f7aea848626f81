//! Undoing a payment that staff entered by mistake.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, PaymentId},
    messages::Message,
    money::Money,
    msg,
};
use sqlx::{PgConnection, PgPool};

use super::holdings;
use crate::{
    box_office, ledger,
    ledger::{Cause, Holding, Tender},
    orders::{Booking, Event, paid, record, taking::require_by_hand},
    rights,
};

#[derive(Debug)]
pub struct Undone {
    pub booking: Booking,
    /// A fee for cancelling that was kept of the payment, and has gone with it.
    pub fee: Option<Money>,
    /// The parts of the payment that followed tickets to other bookings, by reference. They still stand.
    pub moved: Vec<(String, Money)>,
}

impl Undone {
    /// What staff may not expect.
    pub fn warnings(&self) -> impl Iterator<Item = Message> {
        let moved = self.moved.iter().map(|(reference, amount)| msg!("till-undone-in-part", reference, amount));
        self.fee.map(|amount| msg!("till-undone-with-fee", amount)).into_iter().chain(moved)
    }
}

/// What is left of the payments for some bookings that the actor took in this shift.
pub async fn own_takings(db: &PgPool, actor: Actor, bookings: &[BookingId]) -> Result<Vec<Holding>> {
    actor.require_for_some(Role::Door)?;
    let mut db = db.acquire().await?;
    let mut holdings = ledger::holdings(&mut db, bookings).await?;
    if holdings.is_empty() {
        return Ok(holdings);
    }
    let own = own_among(&mut db, actor, &Vec::from_iter(holdings.iter().map(|holding| holding.payment))).await?;
    holdings.retain(|holding| !holding.tender.is_online() && own.contains(&holding.payment));
    Ok(holdings)
}

async fn own_among(db: &mut PgConnection, actor: Actor, payments: &[PaymentId]) -> Result<Vec<PaymentId>> {
    let own = sqlx::query_scalar!(
        r#"select payment_id as "payment!: PaymentId" from ledger
           where payment_id = any($1) and kind = 'payment' and cause = 'order'
             and staff_id = $2 and at > now() - interval '12 hours'"#,
        payments as _,
        actor.id.0,
    );
    Ok(own.fetch_all(db).await?)
}

/// It would where the house still owed something afterwards, as it may once a refund has failed.
pub async fn undo_would_refund_online(db: &PgPool, actor: Actor, id: BookingId, payment: PaymentId) -> Result<bool> {
    let (booking, holdings) = (box_office::booking(db, actor, id).await?, holdings(db, actor, id).await?);
    let leaves_a_debt = |holding: &Holding| holding.payment == payment && holding.amount < booking.balance.surplus();
    Ok(holdings.iter().any(leaves_a_debt) && holdings.iter().any(|holding| holding.tender.is_online()))
}

/// Undoes what is left of a payment that was entered by mistake. Below an operator, staff can undo only their own,
/// for 12 hours. None if nothing was left of it.
pub async fn undo(db: &PgPool, actor: Actor, id: BookingId, payment: PaymentId) -> Result<Option<Undone>> {
    rights::for_booking(db, actor, Role::Door, id).await?;
    let mut tx = db.begin().await?;
    let booking = record::lock(&mut tx, id).await?;
    let holdings = ledger::holdings(&mut tx, &[id]).await?;
    let Some(Holding { tender, amount, .. }) = holdings.into_iter().find(|each| each.payment == payment) else {
        return Ok(None);
    };
    if tender != Tender::Elsewhere {
        require_by_hand(tender)?;
    }
    if own_among(&mut tx, actor, &[payment]).await?.is_empty() {
        actor.require_for(Role::Operator, booking.performance.show_id)?;
    }
    let mut rows = vec![booking.posting().payment(Cause::Correction, -amount, tender, payment)];
    let fee = booking.unpaid_cancel_fees(kept_since(&mut tx, id, payment).await?, booking.balance.after(&rows));
    rows.extend(fee);
    ledger::append(&mut tx, Some(actor), &rows).await?;
    Event::PaymentUndone { booking: &booking, tender, amount }.emit(&mut tx, actor).await?;
    let (booking, _) = paid::settle(&mut tx, Some(actor), id, Cause::Correction).await?;
    let moved = sqlx::query!(
        r#"select reference, -sum(due_change(ledger))::bigint as "amount!" from ledger join booking on booking.id = booking_id
           where payment_id = $1 group by reference having sum(due_change(ledger)) < 0 order by reference"#,
        payment.0,
    );
    let moved = moved.map(|row| (row.reference, booking.performance.currency.amount(row.amount)));
    let moved = moved.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(Some(Undone { fee: fee.map(|row| booking.performance.currency.amount(-row.amount)), booking, moved }))
}

/// The fees for cancelling that may have come out of this payment.
async fn kept_since(tx: &mut PgConnection, booking: BookingId, payment: PaymentId) -> Result<i64> {
    let kept = sqlx::query_scalar!(
        r#"select coalesce(sum(amount), 0)::bigint as "kept!" from ledger
           where booking_id = $1 and cause = 'cancel_fee'
             and id > (select min(id) from ledger where booking_id = $1 and payment_id = $2)"#,
        booking.0,
        payment.0,
    );
    Ok(kept.fetch_one(tx).await?)
}
