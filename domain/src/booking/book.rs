//! Booking seats: all of them or none, in one transaction.

use sqlx::PgPool;

use super::{
    Booking, IdempotencyKey, Shopper, Wanted, hold,
    idempotency::Claim,
    issue, record,
    take::{EarlierHold, Taken, take},
};
use crate::{
    Result,
    ids::{ChannelId, PerformanceId},
    inventory::performance,
};

#[derive(Clone, Debug)]
pub struct Order {
    pub key: IdempotencyKey,
    pub performance: PerformanceId,
    pub seats: Wanted,
    /// What brought the customer, such as a flyer.
    pub channel: Option<ChannelId>,
}

#[derive(Debug)]
pub struct Receipt {
    pub booking: Booking,
    /// The order had been placed before, and this is the booking that it made then.
    pub replayed: bool,
}

pub async fn book(db: &PgPool, shopper: impl Into<Shopper>, order: &Order) -> Result<Receipt> {
    let shopper @ Shopper { actor: customer, .. } = shopper.into();
    let mut tx = db.begin().await?;

    // A resend gets its booking back, even if the sale has since closed.
    let id = match order.key.claim(&mut tx, customer, &(order.performance, &order.seats)).await? {
        Claim::First(id) => id,
        Claim::Repeat(id) => {
            return Ok(Receipt { booking: record::load(&mut tx, id).await?, replayed: true });
        }
    };

    let performance = performance::lock_shared(&mut tx, order.performance).await?;
    let Taken { account, seats } = take(&mut tx, &performance, shopper, &order.seats, EarlierHold::Stays).await?;

    let buyer = issue::Buyer { channel: order.channel, ..account.into() };
    let booking = issue::issue(&mut tx, customer, id, &performance, buyer, &seats).await?;
    hold::settle(&mut tx, performance.id, customer).await?;

    tx.commit().await?;
    Ok(Receipt { booking, replayed: false })
}
