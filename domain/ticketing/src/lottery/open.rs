//! Opening a lottery, and changing its terms while it takes entries.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Field},
    creation,
    creation::Created,
    error::Refusal,
    hall_time::{GivenTime, HallTime, TimeZone},
    idempotency_key::IdempotencyKey,
    ids::{LotteryId, PerformanceId},
    messages::some_of,
    msg, text,
};
use serde::Serialize;
use sqlx::PgPool;

use super::{Lottery, record};
use crate::{
    programme::{Performance, Sale, performance},
    rights,
};

const MAX_DATES: usize = 100;
pub const USUAL_HOURS_TO_PAY: i32 = 72;
pub const MAX_HOURS_TO_PAY: i32 = 720;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Terms<'a> {
    pub closes_at: GivenTime,
    pub randomness: &'a str,
    pub hours_to_pay: i32,
}

#[derive(Clone, Debug, Serialize)]
pub struct NewLottery<'a> {
    pub performance: PerformanceId,
    /// More dates of the same show.
    pub also: Vec<PerformanceId>,
    pub terms: Terms<'a>,
}

impl Terms<'_> {
    /// The closing time, and the source of randomness.
    fn checked(self, zone: TimeZone, dates: &[&Performance]) -> Result<(HallTime, String)> {
        let time = self.closes_at.resolve("closes_at", zone)?;
        if dates.iter().any(|date| time.utc() <= date.as_of) {
            return Err(Error::invalid("closes_at", msg!("lottery-closing-is-past", time)));
        }
        if let Some(performance) = dates.iter().find(|date| date.sale_closes_at() <= time) {
            let message = msg!("lottery-closing-is-late", performance, time = performance.sale_closes_at());
            return Err(Error::invalid("closes_at", message));
        }
        if !(1..=MAX_HOURS_TO_PAY).contains(&self.hours_to_pay) {
            return Err(Error::invalid("hours_to_pay", msg!("lottery-bad-hours", most = MAX_HOURS_TO_PAY)));
        }
        Ok((time, text::optional_line("randomness", self.randomness, 300)?.unwrap_or_default()))
    }
}

/// Its dates go off the online sale at once.
pub async fn open(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    new: &NewLottery<'_>,
) -> Result<Created<Lottery>> {
    rights::for_performance(db, actor, Role::Operator, new.performance).await?;
    let mut ids = [&[new.performance][..], &new.also].concat();
    ids.sort();
    ids.dedup();
    if ids.len() > MAX_DATES {
        return Err(Error::invalid("performance_ids", msg!("lottery-too-many-dates", most = MAX_DATES)));
    }
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("lottery", new)).await?;
    let id = LotteryId(claim.record);
    if claim.replayed {
        return Ok(claim.with(record::load(&mut tx, id).await?));
    }
    performance::lock_all_exclusive(&mut tx, &ids).await?;
    let dates = performance::load_many(&mut *tx, &ids).await?;
    let named = dates.iter().find(|date| date.id == new.performance).ok_or_else(PerformanceId::not_found)?;
    if dates.len() < ids.len() || dates.iter().any(|date| date.show_id != named.show_id) {
        return Err(Error::invalid("performance_ids", msg!("lottery-date-of-another-show")));
    }
    dates.iter().try_for_each(require_fit)?;
    let (closes_at, randomness) = new.terms.checked(named.hall.time_zone, &Vec::from_iter(&dates))?;

    sqlx::query!(
        "with made as (insert into lottery (id, show_id, time_zone, closes_at, randomness, hours_to_pay)
                       values ($1, $2, $3, $4, $5, $6)),
              numbered as (insert into lottery_date (lottery_id, performance_id, number)
                           select $1, * from unnest($7::uuid[]) with ordinality)
         update performance set lottery_id = $1 where id = any($7)",
        id.0,
        named.show_id.0,
        named.hall.time_zone.name(),
        closes_at.utc(),
        randomness,
        new.terms.hours_to_pay,
        Vec::from_iter(dates.iter().map(|date| date.id)) as _,
    )
    .execute(&mut *tx)
    .await?;
    let lottery = record::load(&mut tx, id).await?;
    let entry = (lottery.audit(Action::OpenedLottery))
        .with(Field::Performance, some_of(dates.iter().map(Performance::when)))
        .with(Field::Deadline, closes_at)
        .with(Field::Randomness, randomness)
        .with(Field::HoursToPay, lottery.hours_to_pay);
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(lottery))
}

/// A draft can be given one, so that it is never on sale in between.
fn require_fit(performance: &Performance) -> Result<()> {
    match performance.sale() {
        _ if performance.lottery.is_some() => Err(Refusal::InALottery.because(msg!("lottery-has-date", performance))),
        Sale::Closed | Sale::Postponed | Sale::Cancelled => {
            Err(Refusal::NotOnSale.because(msg!("lottery-date-is-off", performance)))
        }
        _ => Ok(()),
    }
}

/// The show's other dates that a new lottery could have.
pub async fn dates_to_add(db: &PgPool, actor: Actor, to: &Performance) -> Result<Vec<Performance>> {
    actor.require_for(Role::Operator, to.show_id)?;
    let ids = sqlx::query_scalar!(
        "select id from performance where show_id = $1 and id <> $2 and starts_at > now()",
        to.show_id.0,
        to.id.0,
    );
    let mut dates = performance::load_many(db, &ids.fetch_all(db).await?).await?;
    dates.retain(|date| require_fit(date).is_ok());
    Ok(dates)
}

/// False if they were like this already.
pub async fn change(db: &PgPool, actor: Actor, id: LotteryId, terms: Terms<'_>) -> Result<bool> {
    record::for_staff(db, actor, id).await?;
    let mut tx = db.begin().await?;
    let old = record::lock(&mut tx, id).await?;
    old.require_open()?;
    let mut dates = Vec::from_iter(old.dates.iter().map(|date| &date.performance));
    dates.retain(|date| !matches!(date.sale(), Sale::Postponed | Sale::Cancelled));
    let (closes_at, randomness) = terms.checked(old.time_zone, &dates)?;
    sqlx::query!(
        "update lottery set closes_at = $2, randomness = $3, hours_to_pay = $4 where id = $1",
        id.0,
        closes_at.utc(),
        randomness,
        terms.hours_to_pay,
    )
    .execute(&mut *tx)
    .await?;
    let entry = (old.audit(Action::ChangedLottery))
        .change(Field::Deadline, old.closes_at, closes_at)
        .change(Field::Randomness, &old.randomness, randomness)
        .change(Field::HoursToPay, old.hours_to_pay, terms.hours_to_pay);
    let is_changed = !entry.changes.is_empty();
    entry.record_if_changed(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(is_changed)
}
