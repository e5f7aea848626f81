//! Booking seats: all of them or none, in one transaction.

use sqlx::PgPool;

use super::{
    Agreement, Booking, IdempotencyKey, Shopper, Wanted,
    admission::EarlierHold,
    hold,
    idempotency::Claim,
    issue::{Buyer, Draft, issue},
    record,
    take::take,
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
    pub agreed: Agreement,
}

impl Order {
    /// What makes a resend the same request.
    pub(super) fn request(&self) -> impl serde::Serialize {
        (self.performance, &self.seats)
    }
}

#[derive(Debug)]
pub struct Receipt {
    pub booking: Booking,
    /// The order had been placed before, and this is the booking that it made then.
    pub replayed: bool,
}

pub async fn book(db: &PgPool, shopper: impl Into<Shopper>, order: &Order) -> Result<Receipt> {
    let shopper = shopper.into();

    let customer = shopper.actor;
    let mut tx = db.begin().await?;

    // A resend gets its booking back, even if the sale has since closed.
    let claim = match order.key.claim(&mut tx, customer, &order.request()).await? {
        Claim::First(claim) => claim,
        Claim::Repeat(id) => {
            return Ok(Receipt { booking: record::load(&mut tx, id).await?, replayed: true });
        }
    };

    let performance = performance::lock_shared(&mut tx, order.performance).await?;
    let seats = take(&mut tx, &performance, shopper, &order.seats, EarlierHold::Stays).await?;

    let buyer = Buyer::Customer { channel: order.channel };
    let draft = Draft::new(claim, &performance, buyer, &seats, &order.agreed)?;
    let booking = issue(&mut tx, &performance, draft, &seats).await?;
    hold::settle(&mut tx, performance.id, &[customer.id]).await?;

    tx.commit().await?;
    Ok(Receipt { booking, replayed: false })
}
