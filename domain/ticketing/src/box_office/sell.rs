//! A sale by phone or at the window. The sale window and the customers' limit do not bind the desk.

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    outbox,
};
use sqlx::PgPool;

use super::Contact;
use crate::orders::{Agreement, Choices, IdempotencyKey, Order, Placed, Receipt, SeatChoice, confirm, policy::Policy};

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

pub async fn sell(db: &PgPool, actor: Actor, sale: &DeskSale<'_>) -> Result<Receipt> {
    actor.require(Role::Operator)?;
    let order = Order {
        key: sale.key.clone(),
        performance: sale.performance,
        seats: sale.seats.clone().into(),
        choices: sale.choices.clone(),
        channel: None,
        agreed: Agreement { total: sale.total, ..Agreement::default() },
        language: sale.contact.language()?,
    };
    let placed = Placed {
        order,
        seller: actor.id,
        policy: Policy::Desk { even_if_blocked: sale.even_if_blocked, seen: sale.seen.map(str::to_owned) },
        guest: Some(sale.contact.guest()?),
        fingerprint: sale.choices.fingerprint_with((sale.performance, &sale.seats, sale.contact))?,
        request_id: outbox::request_id(),
    };
    confirm::alone(db, &placed).await
}
