//! What a customer does that can free seats. Each transaction ends by offering them to the waiting list.

use base::{
    Result,
    actor::Actor,
    ids::{BookingId, PerformanceId},
};
use sqlx::{PgConnection, PgPool};

use crate::{
    orders,
    orders::{Cancelled, Shopper, Wanted, Which, hold},
    programme::{Performance, performance},
    waiting_list,
};

/// Makes `wanted` the customer's hold, in place of any that they had.
pub async fn hold(db: &PgPool, shopper: impl Into<Shopper>, id: PerformanceId, wanted: &Wanted) -> Result<()> {
    hold_by_code(db, shopper.into(), id, wanted, "").await
}

/// The same with a presale's code. An empty one is none.
pub async fn hold_by_code(db: &PgPool, shopper: Shopper, id: PerformanceId, wanted: &Wanted, code: &str) -> Result<()> {
    let mut tx = db.begin().await?;
    hold_within(&mut tx, shopper, id, wanted, code).await?;
    Ok(tx.commit().await?)
}

pub(crate) async fn hold_within(
    tx: &mut PgConnection,
    shopper: Shopper,
    id: PerformanceId,
    wanted: &Wanted,
    code: &str,
) -> Result<Performance> {
    let performance = performance::lock_shared(tx, id).await?;
    Box::pin(hold::place(tx, shopper, &performance, wanted, code)).await?;
    waiting_list::offer(tx, &performance).await?;
    Ok(performance)
}

/// False if the customer held nothing.
pub async fn release(db: &PgPool, customer: Actor, id: PerformanceId) -> Result<bool> {
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, id).await?;
    let has_released = hold::release(&mut tx, id, customer.id).await?;
    waiting_list::offer(&mut tx, &performance).await?;
    tx.commit().await?;
    Ok(has_released)
}

/// A customer cancels their own tickets. Repeating it changes nothing.
pub async fn cancel(db: &PgPool, customer: Actor, id: BookingId, which: Which) -> Result<Cancelled> {
    let mut tx = db.begin().await?;
    let cancelled = Box::pin(orders::cancel::by_customer(&mut tx, customer, id, which)).await?;
    waiting_list::offer(&mut tx, &cancelled.booking.performance).await?;
    tx.commit().await?;
    Ok(cancelled)
}
