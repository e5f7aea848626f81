//! What a customer has for a performance, which counts towards its limit.

use std::collections::HashMap;

use base::{
    Result,
    error::Refusal,
    ids::{AccountId, PerformanceId, SeatId},
    msg,
};
use sqlx::PgConnection;

use crate::programme::Performance;

/// The customer is locked, so only this transaction can add to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct CustomerQuota {
    pub held: Vec<SeatId>,
    /// The seats that carry the customer's name, whether or not the hold has run out.
    pub marked: Vec<SeatId>,
    pub has_ever_held: bool,
    /// Counted only where the performance has a limit.
    pub booked: usize,
    pub has_confirmed_address: bool,
}

impl CustomerQuota {
    pub fn holds(&self, seats: &[SeatId]) -> bool {
        seats.iter().all(|seat| self.held.contains(seat))
    }

    pub fn require_address_for(&self, performance: &Performance) -> Result<()> {
        if performance.terms.needs_confirmed_email && !self.has_confirmed_address {
            let message = msg!("sale-needs-confirmed-address");
            return Err(Refusal::EmailNotConfirmed.because(message));
        }
        Ok(())
    }

    /// Refuses if so many seats, on top of those booked, are more than the performance allows.
    pub fn require_room_for(&self, performance: &Performance, seats: usize) -> Result<()> {
        let total = self.booked + seats;
        match performance.terms.max_seats_per_customer {
            Some(limit) if total as i64 > i64::from(limit) => {
                Err(Refusal::LimitExceeded.because(msg!("over-the-limit", count = limit, total)))
            }
            _ => Ok(()),
        }
    }
}

/// Locks the customer first.
pub(crate) async fn lock(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<CustomerQuota> {
    lock_customer(tx, performance, customer).await?;
    read(tx, performance, &[customer]).await?.remove(&customer).ok_or_else(AccountId::not_found)
}

/// For customers who are locked.
pub(crate) async fn read(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customers: &[AccountId],
) -> Result<HashMap<AccountId, CustomerQuota>> {
    if customers.is_empty() {
        return Ok(HashMap::new());
    }
    // Seats that are booked matter only to a limit, and counting them is the dear part. A guest's still count for that
    // guest once an account has taken them over.
    let rows = sqlx::query!(
        r#"select id, confirmed_at is not null as "confirmed!",
                  (select key from hold where performance_id = $1 and customer_id = account.id) as hold_key,
                  holding.held as "held: Vec<SeatId>", holding.marked as "marked: Vec<SeatId>",
                  case when (select max_seats_per_customer from performance where id = $1) is not null then
                      (select sum((select count(*) filter (where cancelled_at is null)
                                   from ticket where booking_id = booking.id))::bigint
                       from (select id from booking where customer_id = account.id and performance_id = $1
                             union all
                             select id from booking
                             where account.role = 'guest' and guest_id = account.id and customer_id <> guest_id
                               and performance_id = $1) as booking)
                  end as booked
           from account, lateral (
               select array_agg(seat_id) filter (where held_until > statement_timestamp()) as held,
                      array_agg(seat_id) as marked
               from stock where performance_id = $1 and held_by = account.id) as holding
           where id = any($2)"#,
        performance.0,
        customers as _,
    );
    let quotas = rows.fetch_all(tx).await?.into_iter().map(|row| {
        let quota = CustomerQuota {
            held: row.held.unwrap_or_default(),
            marked: row.marked.unwrap_or_default(),
            has_ever_held: row.hold_key.is_some(),
            booked: row.booked.unwrap_or(0) as usize,
            has_confirmed_address: row.confirmed,
        };
        (row.id, quota)
    });
    Ok(quotas.collect())
}

/// Puts one customer's parallel requests in a line, which is what makes the limit hold.
pub(crate) async fn lock_customer(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(customer_lock($1, $2))", performance.0, customer.0)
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
        r#"select pg_try_advisory_xact_lock(customer_lock($1, $2)) as "locked!""#,
        performance.0,
        customer.0,
    );
    Ok(locked.fetch_one(tx).await?)
}
