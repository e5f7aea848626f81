//! Turning orders into bookings: all the seats of each, or none.

use base::{Result, boxed};
use sqlx::{PgConnection, PgPool};

use super::{
    Booking, Order, Placed, Receipt, Shopper, hold, issue, keys,
    order::Guest,
    quota, record,
    reserve::{Locking, only, reserve},
};
use crate::programme::{Performance, performance};

/// An order's booking or its refusal. None: it was passed over.
pub type Outcome = Option<Result<Booking>>;

/// A customer's order, in a transaction of its own.
pub async fn book(db: &PgPool, shopper: impl Into<Shopper>, order: &Order) -> Result<Receipt> {
    alone(db, &Placed::by_customer(shopper.into(), order.clone())?).await
}

pub async fn alone(db: &PgPool, placed: &Placed) -> Result<Receipt> {
    let mut tx = db.begin().await?;
    let receipt = within(&mut tx, placed).await?;
    tx.commit().await?;
    Ok(receipt)
}

/// A batch of one, which can wait for its locks. After an error, nothing may be committed.
#[boxed]
pub(crate) async fn within(tx: &mut PgConnection, placed: &Placed) -> Result<Receipt> {
    // A resend gets its booking back, even if the sale has since closed.
    if let Some(id) = keys::lock(tx, placed).await? {
        return Ok(Receipt { booking: record::load(tx, id).await?, replayed: true });
    }
    let unlinked;
    let placed = match &placed.guest {
        Some(guest) if guest.names_an_unconfirmed_account(tx).await? => {
            unlinked = Box::new(Placed { guest: Some(Guest { record: None, ..guest.clone() }), ..placed.clone() });
            &*unlinked
        }
        _ => placed,
    };
    let performance = performance::lock_shared(tx, placed.order.performance).await?;
    if let Some(customer) = placed.policy.customer() {
        quota::lock_customer(tx, performance.id, customer).await?;
    }
    let booking = only(confirm(tx, &performance, &[placed], Locking::Wait, || ()).await?)?;
    Ok(Receipt { booking, replayed: false })
}

/// All or none, under new keys. The performance is locked exclusively, so its customers need no locks of their own.
#[boxed]
pub(crate) async fn all_within(
    tx: &mut PgConnection,
    performance: &Performance,
    orders: &[&Placed],
) -> Result<Vec<Booking>> {
    let outcomes = confirm(tx, performance, orders, Locking::Sole, || ()).await?;
    outcomes.into_iter().map(|outcome| only(vec![outcome])).collect()
}

/// One of many sales by staff, each under a new key, on a performance that they have locked exclusively. A lock for
/// each key could fill the database's table of locks.
#[boxed]
pub(crate) async fn one_of_many(tx: &mut PgConnection, performance: &Performance, placed: &Placed) -> Result<Booking> {
    only(confirm(tx, performance, &[placed], Locking::Wait, || ()).await?)
}

/// The orders' keys, performance and customers are locked. After an error, nothing may be committed.
/// `before_writing` is called when all that is left is the one slow statement.
pub(super) async fn confirm(
    tx: &mut PgConnection,
    performance: &Performance,
    orders: &[&Placed],
    locking: Locking,
    before_writing: impl FnOnce(),
) -> Result<Vec<Outcome>> {
    let requests: Vec<_> = orders.iter().map(|placed| placed.request()).collect();
    let (decisions, reservation) = reserve(tx, performance, &requests, locking).await?;
    let accepted = orders.iter().zip(&decisions).filter_map(|(&placed, decision)| match decision {
        Some(Ok(quote)) => Some((placed, quote)),
        _ => None,
    });
    let accepted: Vec<_> = accepted.collect();

    let mut bookings = Vec::new();
    if !accepted.is_empty() {
        before_writing();
        bookings = issue::write(tx, performance, &accepted).await?;
        let customers = accepted.iter().filter_map(|(placed, _)| placed.policy.customer());
        let holders =
            customers.filter(|customer| reservation.quotas.get(customer).is_some_and(|quota| quota.has_ever_held));
        hold::settle(tx, performance.id, &Vec::from_iter(holders)).await?;
    }
    let mut bookings = bookings.into_iter();
    Ok(decisions.into_iter().map(|decision| decision?.map(|_| bookings.next()).transpose()).collect())
}
