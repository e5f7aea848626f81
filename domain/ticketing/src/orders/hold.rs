//! Keeping seats for a customer while they review. A hold ends by its timestamp alone.

use std::ops::Range;

use base::{
    Result,
    actor::Actor,
    error::Refusal,
    ids::{AccountId, PerformanceId, PresaleCodeId, SeatId},
    msg,
};
use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgExecutor, PgPool};

use super::{
    Choices, IdempotencyKey, Pass, Shopper, Wanted,
    decide::Request,
    policy::Policy,
    quota,
    reserve::{Locking, only, reserve},
};
use crate::{
    programme::{Performance, performance},
    stock,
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

/// Makes `wanted` the customer's hold, in place of any that they had. The performance is locked.
pub(crate) async fn place(
    tx: &mut PgConnection,
    shopper: Shopper,
    performance: &Performance,
    wanted: &Wanted,
    presale: &str,
) -> Result<()> {
    let customer = shopper.actor.id;
    quota::lock_customer(tx, performance.id, customer).await?;
    let (policy, choices) = (Policy::Holding(shopper), Choices::NONE.with_presale(presale));
    let request = Request { choices: &choices, ..Request::plain(&policy, wanted) };
    let (decisions, _) = reserve(tx, performance, &[request], Locking::Wait).await?;
    let quote = only(decisions)?;
    let (code, mut seats) = (quote.presale_code, quote.seats());
    seats.sort();
    if let Some(code) = code {
        Pass::require_room_to_hold(tx, code, customer).await?;
    }

    let before = unmark(tx, performance.id, customer).await?;
    let until = extend(tx, performance, shopper, &before, &seats, code).await?;
    stock::hold(tx, performance.id, &seats, customer, until).await
}

/// Holds locked seats for a locked customer who did not ask just now, and so has until `until`.
pub(crate) async fn grant(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
    seats: &[SeatId],
    until: DateTime<Utc>,
) -> Result<()> {
    unmark(tx, performance, customer).await?;
    record_spell(tx, performance, customer, until - HOLD_TIME..until, seats, None, true).await?;
    stock::hold(tx, performance, seats, customer, until).await
}

/// False if the customer held nothing. The performance is locked.
pub(crate) async fn release(tx: &mut PgConnection, performance: PerformanceId, customer: AccountId) -> Result<bool> {
    let marked = quota::lock(tx, performance, customer).await?.marked;
    stock::lock(tx, performance, &marked).await?;
    let released = unmark(tx, performance, customer).await?;
    sqlx::query!(
        "update hold
         set started_at = least(started_at, now()), expires_at = least(expires_at, now()), time_left = null, seats = '{}'
         where performance_id = $1 and customer_id = $2",
        performance.0,
        customer.0,
    )
    .execute(tx)
    .await?;
    Ok(!released.is_empty())
}

pub async fn current(db: impl PgExecutor<'_>, customer: Actor, performance: PerformanceId) -> Result<Option<Hold>> {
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

/// The seats of the customer's latest hold that were taken from it.
pub async fn lost(db: &PgPool, customer: Actor, performance: PerformanceId) -> Result<Vec<SeatId>> {
    let seats = sqlx::query_scalar!(
        "select seat_id from hold join stock on stock.performance_id = hold.performance_id and seat_id = any(seats)
         where hold.performance_id = $1 and customer_id = $2 and held_by is distinct from customer_id
         order by seat_id",
        performance.0,
        customer.id.0,
    );
    Ok(seats.fetch_all(db).await?)
}

/// Where the customer has a hold that has not run out.
pub async fn running(db: &PgPool, customer: Actor) -> Result<Vec<Performance>> {
    let ids = sqlx::query_scalar!(
        r#"select performance_id as "id: PerformanceId" from hold
           where customer_id = $1 and exists (
               select from stock where performance_id = hold.performance_id and held_by = $1 and held_until > now())"#,
        customer.id.0,
    )
    .fetch_all(db)
    .await?;
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    performance::load_many(db, &ids).await
}

/// After a booking: the key is spent, and if no seat is still held, a new spell may begin at once.
pub(super) async fn settle(tx: &mut PgConnection, performance: PerformanceId, customers: &[AccountId]) -> Result<()> {
    if customers.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "update hold
         set key = default,
             seats = array(select seat_id from stock where performance_id = $1 and held_by = customer_id),
             started_at = case when exists (select from stock where performance_id = $1 and held_by = customer_id)
                               then started_at else now() end
         where performance_id = $1 and customer_id = any($2)",
        performance.0,
        customers as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Begins or renews the customer's spell, and returns when the hold now ends.
async fn extend(
    tx: &mut PgConnection,
    performance: &Performance,
    shopper: Shopper,
    before: &[SeatId],
    seats: &[SeatId],
    code: Option<PresaleCodeId>,
) -> Result<DateTime<Utc>> {
    let (now, customer) = (performance.as_of, shopper.actor.id);
    let spell = sqlx::query!(
        "select started_at, expires_at from hold where performance_id = $1 and customer_id = $2",
        performance.id.0,
        customer.0,
    )
    .fetch_optional(&mut *tx)
    .await?
    .filter(|spell| now < spell.expires_at + HOLD_TIME);

    let started_at = spell.as_ref().map_or(now, |spell| spell.started_at);
    // An offer lasts longer than a hold, and choosing among its seats does not cut it short.
    let promised = spell.as_ref().filter(|_| seats.iter().all(|seat| before.contains(seat)));
    // Without a turn, seats can be given up, but no time is gained.
    let more = if shopper.require_turn(performance).is_ok() { HOLD_TIME } else { TimeDelta::zero() };
    let renewed = (now + more).min(started_at + LONGEST_SPELL);
    let expires_at = promised.map_or(renewed, |spell| spell.expires_at.max(renewed));
    if let Some(spell) = spell.filter(|_| expires_at <= now) {
        let again = performance.hall.time_zone.at(spell.expires_at + HOLD_TIME + TimeDelta::minutes(1));
        return Err(Refusal::HoldExhausted.because(msg!(
            "hold-exhausted",
            minutes = LONGEST_SPELL.num_minutes(),
            clock = again.clock()
        )));
    }
    record_spell(tx, performance.id, customer, started_at..expires_at, seats, code, before != seats).await?;
    Ok(expires_at)
}

async fn record_spell(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
    spell: Range<DateTime<Utc>>,
    seats: &[SeatId],
    code: Option<PresaleCodeId>,
    new_key: bool,
) -> Result<()> {
    sqlx::query!(
        "insert into hold (performance_id, customer_id, started_at, expires_at, seats, presale_code_id)
         values ($1, $2, $3, $4, $6, $7)
         on conflict (performance_id, customer_id) do update
         set started_at = $3, expires_at = $4, seats = $6, presale_code_id = $7,
             key = case when $5 then excluded.key else hold.key end",
        performance.0,
        customer.0,
        spell.start,
        spell.end,
        new_key,
        seats as _,
        code.map(|code| code.0),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Takes the customer's name off their seats, and returns those in order. One that someone else has
/// locked had run out, and is theirs to take.
async fn unmark(tx: &mut PgConnection, performance: PerformanceId, customer: AccountId) -> Result<Vec<SeatId>> {
    let mut seats = sqlx::query_scalar!(
        "update stock set held_by = null, held_until = null
         where performance_id = $1 and seat_id = any(array(
             select seat_id from stock where performance_id = $1 and held_by = $2 for no key update skip locked))
         returning seat_id",
        performance.0,
        customer.0,
    )
    .fetch_all(tx)
    .await?;
    seats.sort();
    Ok(seats)
}
