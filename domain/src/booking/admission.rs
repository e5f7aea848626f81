//! Whether a customer may take seats for a performance, and how many.

use std::collections::HashSet;

use sqlx::PgConnection;

use crate::{
    Result,
    accounts::{self, Account},
    actor::Actor,
    error::Refusal,
    ids::{AccountId, PerformanceId, SeatId},
    inventory::Performance,
    text,
};

/// What a customer has for a performance. It cannot grow until the transaction ends.
pub(crate) struct Standing {
    pub held: Vec<SeatId>,
    booked: i64,
}

/// Refuses unless the sale is open to this customer.
pub(super) async fn admit(tx: &mut PgConnection, performance: &Performance, customer: Actor) -> Result<Account> {
    if let Some(obstacle) = performance.sale().obstacle() {
        return Err(Refusal::NotOnSale.because(obstacle));
    }
    let account = accounts::load(&mut *tx, customer.id).await?;
    if performance.terms.needs_confirmed_email && !account.confirmed {
        let message = "This performance needs a confirmed mail address. Open the link that we mailed you.";
        return Err(Refusal::EmailNotConfirmed.because(message));
    }

    Ok(account)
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
                  (select count(*) from booking join ticket on booking_id = booking.id
                   where customer_id = $2 and booking.performance_id = $1 and cancelled_at is null)
                      as "booked!""#,
        performance.0,
        customer.0,
    )
    .fetch_one(tx)
    .await?;
    Ok(Standing { held: has.held, booked: has.booked })
}

/// Puts one customer's parallel requests in a line, which is what makes the limit hold.
pub(super) async fn lock_customer(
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

impl Standing {
    /// Refuses if `seats`, on top of those already booked, are more than the performance allows.
    pub fn check_limit<'a>(
        &self,
        performance: &Performance,
        seats: impl IntoIterator<Item = &'a SeatId>,
    ) -> Result<()> {
        let wanted = seats.into_iter().collect::<HashSet<_>>().len() as i64;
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
