//! Staff erase someone who has no account, and has asked them to.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::CustomerId,
    messages::Message,
    msg,
};
use sqlx::PgPool;
use ticketing::{
    customers,
    customers::{Customer, merges},
};

use super::{person, person::Ties};

/// What erasing them would touch.
pub struct Erasure {
    pub customer: Customer,
    ties: Ties,
}

impl Erasure {
    pub fn bookings(&self) -> i64 {
        self.ties.bookings
    }

    /// Why it cannot be done yet, if it cannot.
    pub fn obstacle(&self) -> Option<Message> {
        let Ties { coming, is_paying, is_owed, is_unsettled, .. } = self.ties;
        if self.customer.has_account {
            Some(msg!("erasure-has-account"))
        } else if coming > 0 {
            Some(msg!("erasure-has-bookings", count = coming))
        } else if is_paying || is_owed || is_unsettled {
            Some(msg!("erasure-is-unsettled"))
        } else {
            None
        }
    }

    /// Changes when another record or booking becomes theirs.
    pub fn approval(&self) -> String {
        format!("{}.{}.{}", self.customer.id, self.customer.records.len(), self.ties.bookings)
    }
}

pub async fn erasure(db: &PgPool, actor: Actor, id: CustomerId) -> Result<Erasure> {
    actor.require(Role::Operator)?;
    let customer = customers::get(db, actor, id).await?;
    Ok(Erasure { ties: person::ties(db, customer.id).await?, customer })
}

/// `approval` is that of the erasure which staff were shown.
pub async fn erase_customer(db: &PgPool, actor: Actor, id: CustomerId, approval: Option<&str>) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    merges::lock(&mut tx).await?;
    let customer = customers::get(&mut *tx, actor, id).await?;
    let id = customer.id;
    person::begin_erasing(&mut tx, id).await?;
    let records = person::lock_records(&mut tx, id).await?;
    let erasure = Erasure { customer, ties: person::ties(&mut *tx, id).await? };
    if let Some(obstacle) = erasure.obstacle() {
        return Err(Error::invalid("customer", obstacle));
    }
    if approval.is_some_and(|approval| approval != erasure.approval()) {
        return Err(Error::Stale(msg!("erasure-has-grown")));
    }

    let bookings = person::finish_erasing(&mut tx, id, &records, Some(actor)).await?;
    let entry = Entry::new(Action::ErasedCustomer, id.0, msg!("erased-customer"));
    entry.with(Field::Bookings, bookings.len()).record(&mut tx, actor).await?;
    Ok(tx.commit().await?)
}
