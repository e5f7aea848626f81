//! What follows from each change of a booking's balance.

use base::{Result, actor::Actor, boxed, ids::BookingId};
use sqlx::PgConnection;

use super::{Booking, Event, Status, record};
use crate::ledger::{Cause, refund, refund::Refund};

/// Confirms a locked booking that awaited what has now been paid, and sends back what was paid beyond its charges.
/// Returns it as it then stands.
#[boxed]
pub(crate) async fn settle(
    tx: &mut PgConnection,
    by: Option<Actor>,
    id: BookingId,
    cause: Cause,
) -> Result<(Booking, Vec<Refund>)> {
    let mut booking = record::load(tx, id).await?;
    // Only money stands in for a guest's code. Having nothing to pay does not.
    let is_vouched_for = !booking.is_unproved || booking.balance.paid > 0;
    if booking.status == Status::AwaitingPayment && booking.balance.due() <= 0 && is_vouched_for {
        mark_confirmed(tx, id).await?;
        (booking.status, booking.pay_by) = (Status::Confirmed, None);
        Event::Confirmed { booking: &booking }.emit(tx, by).await?;
    }
    let refunds = refund::settle(tx, by, cause, &[(booking.posting(), booking.balance)]).await?;
    booking.balance.paid -= refunds.iter().map(|refund| refund.part.amount).sum::<i64>();
    Ok((booking, refunds))
}

/// The booking is locked, and waits for nothing more. The caller emits the event, which says why.
pub(crate) async fn mark_confirmed(tx: &mut PgConnection, id: BookingId) -> Result<()> {
    sqlx::query!(
        "update booking set status = 'confirmed', pay_by = null, confirmed_later_at = now() where id = $1",
        id.0
    )
    .execute(tx)
    .await?;
    Ok(())
}
