//! A sale by phone or at the window. The sale window and the customers' limit do not bind the desk.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{PaymentId, PerformanceId},
    msg, outbox,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::Contact;
use crate::{
    ledger::Tender,
    orders::taking::{Taking, take_within},
    orders::{
        Agreement, Choices, IdempotencyKey, Kind, Order, Placed, Receipt, SeatChoice, confirm, order::Guest,
        policy::Policy,
    },
    rights,
};

#[derive(Clone, Debug)]
pub struct DeskSale<'a> {
    pub key: IdempotencyKey,
    pub performance: PerformanceId,
    pub seats: SeatChoice,
    /// Its method is the door's: the desk takes money by hand.
    pub choices: Choices,
    /// The total that the seller read out.
    pub total: Option<i64>,
    pub contact: Contact<'a>,
    /// Without this, a blocked seat is refused with a warning.
    pub even_if_blocked: bool,
    /// The edition of the performance whose time and prices the seller read out.
    pub seen: Option<&'a str>,
}

/// To be paid later, by someone who can be found again.
pub async fn sell(db: &PgPool, actor: Actor, sale: &DeskSale<'_>) -> Result<Receipt> {
    conclude(db, actor, sale, None).await
}

/// Sells and takes the whole total, or does neither. The buyer leaves with the tickets, so they need no name.
pub async fn sell_paid(db: &PgPool, actor: Actor, sale: &DeskSale<'_>, tender: Tender) -> Result<Receipt> {
    conclude(db, actor, sale, Some(tender)).await
}

async fn conclude(db: &PgPool, actor: Actor, sale: &DeskSale<'_>, paid_by: Option<Tender>) -> Result<Receipt> {
    rights::for_performance(db, actor, Role::Seller, sale.performance).await?;
    let mut placed = sale.placed_by(actor)?;
    if let Some(tender) = paid_by {
        placed.fingerprint = IdempotencyKey::fingerprint(&(&placed.fingerprint, tender))?;
    }
    let mut tx = db.begin().await?;
    let Receipt { mut booking, replayed } = confirm::within(&mut tx, &placed).await?;
    let amount = booking.balance.due();
    if !replayed && amount > 0 {
        if let Some(tender) = paid_by {
            let taking = Taking { booking: booking.id, tender, amount, due_seen: None };
            booking = take_within(&mut tx, actor, &booking, PaymentId(Uuid::now_v7()), taking).await?;
        } else if placed.guest.as_ref().is_some_and(Guest::is_anonymous) {
            return Err(Error::invalid("name", msg!("sell-unpaid-needs-a-name")));
        }
    }
    tx.commit().await?;
    Ok(Receipt { booking, replayed })
}

impl DeskSale<'_> {
    /// As an ordinary sale. A group, a guest list and a settlement start from this.
    pub(crate) fn placed_by(&self, actor: Actor) -> Result<Placed> {
        if self.contact.record.is_some() {
            // Customers belong to the whole site.
            actor.require(Role::Seller)?;
        }
        let order = Order {
            key: self.key.clone(),
            performance: self.performance,
            seats: self.seats.clone().into(),
            choices: self.choices.clone(),
            channel: None,
            agreed: Agreement { total: self.total, ..Agreement::default() },
            language: self.contact.language()?,
        };
        Ok(Placed {
            order,
            seller: actor.id,
            policy: Policy::Desk { even_if_blocked: self.even_if_blocked, seen: self.seen.map(str::to_owned) },
            guest: Some(self.contact.guest()?),
            kind: Kind::Sale,
            provisional_until: None,
            is_quiet: false,
            fingerprint: self.choices.fingerprint_with((self.performance, &self.seats, self.contact))?,
            request_id: outbox::request_id(),
        })
    }
}
