//! Keeping seats for a customer while they review. A hold ends by its timestamp alone.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgPool};

use super::{IdempotencyKey, SeatChoice, admission};
use crate::{
    Result,
    actor::Actor,
    error::Refusal,
    ids::{PerformanceId, SeatId},
    inventory::{
        Performance, performance,
        stock::{self, Becomes},
    },
};

pub const HOLD_TIME: TimeDelta = TimeDelta::minutes(10);

/// However often a customer renews, one spell of holding ends after this long. The next can begin
/// only after `HOLD_TIME` without a hold, so others get their turn.
const LONGEST_SPELL: TimeDelta = TimeDelta::minutes(30);

#[derive(Debug)]
pub struct Hold {
    /// Books exactly these seats. Other seats get another key.
    pub key: IdempotencyKey,
    /// After the hold has run out, those that nobody else has taken.
    pub seats: Vec<SeatId>,
    pub expires_at: DateTime<Utc>,
}

/// Makes `seats` the customer's hold, in place of any that they had.
pub async fn place(db: &PgPool, customer: Actor, performance: PerformanceId, seats: &SeatChoice) -> Result<()> {
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, performance).await?;
    admission::admit(&mut tx, &performance, customer).await?;
    let standing = admission::standing(&mut tx, performance.id, customer.id).await?;
    standing.check_limit(&performance, seats.iter())?;

    let before = marked(&mut tx, performance.id, customer).await?;
    let locked = stock::lock(&mut tx, performance.id, &[&before[..], seats].concat()).await?;
    stock::require(&locked, |seat| !seats.contains(&seat.id) || seat.status.is_open_to(Some(customer.id)))?;

    let until = extend(&mut tx, &performance, customer, before != **seats).await?;
    unmark(&mut tx, performance.id, customer).await?;
    stock::set(&mut tx, performance.id, seats, Becomes::Held { by: customer.id, until }).await?;
    Ok(tx.commit().await?)
}

pub async fn release(db: &PgPool, customer: Actor, performance: PerformanceId) -> Result<()> {
    let mut tx = db.begin().await?;
    performance::lock_shared(&mut tx, performance).await?;
    admission::lock_customer(&mut tx, performance, customer.id).await?;
    let seats = marked(&mut tx, performance, customer).await?;
    stock::lock(&mut tx, performance, &seats).await?;
    unmark(&mut tx, performance, customer).await?;
    sqlx::query!(
        "update hold set expires_at = least(expires_at, now()) where performance_id = $1 and customer_id = $2",
        performance.0,
        customer.id.0,
    )
    .execute(&mut *tx)
    .await?;
    Ok(tx.commit().await?)
}

pub async fn current(db: &PgPool, customer: Actor, performance: PerformanceId) -> Result<Option<Hold>> {
    let row = sqlx::query!(
        r#"select key, min(held_until) as "expires_at!", array_agg(seat_id order by seat_id) as "seats!: Vec<SeatId>"
           from hold join stock on stock.performance_id = hold.performance_id and held_by = customer_id
           where hold.performance_id = $1 and customer_id = $2 group by key"#,
        performance.0,
        customer.id.0,
    )
    .fetch_optional(db)
    .await?;
    row.map(|row| {
        Ok(Hold {
            // The stored key does not change when a hold that has run out loses a seat.
            key: IdempotencyKey::parse(&format!("{}.{}", row.key, row.seats.len()))?,
            seats: row.seats,
            expires_at: row.expires_at,
        })
    })
    .transpose()
}

/// After a booking: the key is spent, and if no seat is still held, a new spell may begin at once.
pub(super) async fn settle(tx: &mut PgConnection, performance: PerformanceId, customer: Actor) -> Result<()> {
    sqlx::query!(
        "update hold
         set key = default,
             started_at = case when exists (select from stock where performance_id = $1 and held_by = $2)
                               then started_at else now() end
         where performance_id = $1 and customer_id = $2",
        performance.0,
        customer.id.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Begins or renews the customer's spell, and returns when the hold now ends.
async fn extend(
    tx: &mut PgConnection,
    performance: &Performance,
    customer: Actor,
    new_key: bool,
) -> Result<DateTime<Utc>> {
    let now = performance.as_of;
    let spell = sqlx::query!(
        "select started_at, expires_at from hold where performance_id = $1 and customer_id = $2",
        performance.id.0,
        customer.id.0,
    )
    .fetch_optional(&mut *tx)
    .await?
    .filter(|spell| now < spell.expires_at + HOLD_TIME);

    let started_at = spell.as_ref().map_or(now, |spell| spell.started_at);
    let expires_at = (now + HOLD_TIME).min(started_at + LONGEST_SPELL);
    if let Some(spell) = spell.filter(|_| expires_at <= now) {
        let again = performance.hall.time_zone.at(spell.expires_at + HOLD_TIME + TimeDelta::minutes(1));
        return Err(Refusal::HoldExhausted.because(format!(
            "You have been holding seats for {} minutes. You can hold seats again at {}.",
            LONGEST_SPELL.num_minutes(),
            again.format("%H:%M"),
        )));
    }
    sqlx::query!(
        "insert into hold (performance_id, customer_id, started_at, expires_at) values ($1, $2, $3, $4)
         on conflict (performance_id, customer_id) do update
         set started_at = $3, expires_at = $4, key = case when $5 then excluded.key else hold.key end",
        performance.id.0,
        customer.id.0,
        started_at,
        expires_at,
        new_key,
    )
    .execute(tx)
    .await?;
    Ok(expires_at)
}

/// The seats that carry the customer's name, whether or not the hold has run out.
async fn marked(tx: &mut PgConnection, performance: PerformanceId, customer: Actor) -> Result<Vec<SeatId>> {
    Ok(sqlx::query_scalar!(
        "select seat_id from stock where performance_id = $1 and held_by = $2 order by seat_id",
        performance.0,
        customer.id.0,
    )
    .fetch_all(tx)
    .await?)
}

async fn unmark(tx: &mut PgConnection, performance: PerformanceId, customer: Actor) -> Result<()> {
    sqlx::query!(
        "update stock set held_by = null, held_until = null where performance_id = $1 and held_by = $2",
        performance.0,
        customer.id.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}
