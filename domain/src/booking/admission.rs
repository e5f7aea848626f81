//! Whether a customer may take seats for a performance, and how many.

use std::collections::HashSet;

use sqlx::PgConnection;

use crate::{
    Result, accounts,
    actor::Actor,
    error::Refusal,
    ids::{AccountId, PerformanceId, SeatId},
    inventory::Performance,
    text,
};

/// A customer who asks for seats.
#[derive(Clone, Copy, Debug)]
pub struct Shopper {
    pub actor: Actor,
    /// The performance's waiting room has let them in.
    pub has_turn: bool,
}

impl From<Actor> for Shopper {
    fn from(actor: Actor) -> Self {
        Self { actor, has_turn: false }
    }
}

impl Shopper {
    pub(super) fn require_turn(self, performance: &Performance) -> Result<()> {
        if performance.terms.waiting_room.is_some() && !self.has_turn {
            return Err(Refusal::NotYourTurn.because("This sale has a waiting room, and it is not your turn."));
        }
        Ok(())
    }
}

/// What a customer has for a performance. It cannot grow until the transaction ends.
#[derive(Default)]
pub(crate) struct Standing {
    pub held: Vec<SeatId>,
    /// The seats that carry the customer's name, whether or not the hold has run out.
    pub marked: Vec<SeatId>,
    booked: i64,
}

/// Refuses unless the sale is open to this customer.
pub(crate) async fn admit(tx: &mut PgConnection, performance: &Performance, customer: Actor) -> Result<()> {
    if let Some(obstacle) = performance.sale().obstacle() {
        return Err(Refusal::NotOnSale.because(obstacle));
    }
    if performance.terms.needs_confirmed_email && !accounts::load(tx, customer.id).await?.confirmed {
        let message = "This performance needs a confirmed mail address. Open the link that we mailed you.";
        return Err(Refusal::EmailNotConfirmed.because(message));
    }

    Ok(())
}

pub(crate) async fn standing(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<Standing> {
    lock_customer(tx, performance, customer).await?;
    let has = sqlx::query!(
        r#"select array(select seat_id from stock
                        where performance_id = $1 and held_by = $2 and held_until > statement_timestamp())
                      as "held!: Vec<SeatId>",
                  array(select seat_id from stock where performance_id = $1 and held_by = $2)
                      as "marked!: Vec<SeatId>",
                  (select count(*) from booking join ticket on booking_id = booking.id
                   where customer_id = $2 and booking.performance_id = $1 and cancelled_at is null)
                      as "booked!""#,
        performance.0,
        customer.0,
    )
    .fetch_one(tx)
    .await?;
    Ok(Standing { held: has.held, marked: has.marked, booked: has.booked })
}

/// Puts one customer's parallel requests in a line, which is what makes the limit hold.
pub(crate) async fn lock_customer(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<()> {
    sqlx::query!(
        "select from pg_advisory_xact_lock(uuid_hash_extended($2, uuid_hash_extended($1, 0)))",
        performance.0,
        customer.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// False if one of the customer's own requests has the lock.
pub(crate) async fn try_lock_customer(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<bool> {
    let locked = sqlx::query_scalar!(
        r#"select pg_try_advisory_xact_lock(uuid_hash_extended($2, uuid_hash_extended($1, 0))) as "locked!""#,
        performance.0,
        customer.0,
    );
    Ok(locked.fetch_one(tx).await?)
}

impl Standing {
    /// Refuses if `seats`, on top of those already booked, are more than the performance allows.
    pub fn check_limit<'a>(
        &self,
        performance: &Performance,
        seats: impl IntoIterator<Item = &'a SeatId>,
    ) -> Result<()> {
        self.check_count(performance, seats.into_iter().collect::<HashSet<_>>().len())
    }

    pub fn check_count(&self, performance: &Performance, seats: usize) -> Result<()> {
        let wanted = seats as i64;
        match performance.terms.max_seats_per_customer {
            Some(limit) if self.booked + wanted > i64::from(limit) => Err(Refusal::LimitExceeded.because(format!(
                "One customer can have {} for this performance. With those already held and booked, this makes {}.",
                text::count(limit, "seat"),
                self.booked + wanted,
            ))),
            _ => Ok(()),
        }
    }
}
