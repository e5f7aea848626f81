//! How each performance is selling.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role},
    ids::{PerformanceId, ShowId},
    paging,
    paging::Page,
};
use sqlx::PgPool;

use crate::{
    programme::{Performance, performance},
    rights,
};

/// Counting a date reads each of its seats, and a long run has hundreds of dates.
const MOST_COUNTED: usize = 30;

/// Each seat is counted once, so the five add up to the hall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub free: i64,
    pub held: i64,
    pub booked: i64,
    /// With outside sellers.
    pub allocated: i64,
    pub blocked: i64,
    /// Of the blocked ones, those that only wait for a price.
    pub unpriced: i64,
}

impl Tally {
    pub fn total(self) -> i64 {
        self.free + self.held + self.booked + self.allocated + self.blocked
    }
}

#[derive(Clone, Debug)]
pub struct Sales {
    pub performance: Performance,
    pub tally: Tally,
}

#[derive(Clone, Debug)]
pub struct Destination {
    pub performance: Performance,
    /// Only the nearest dates are counted.
    pub free: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    /// The soonest first. Tonight's performance stays here until it is surely over, and so does a postponed one.
    Coming,
    /// The latest first.
    Past,
}

/// The cursor is a count of rows to skip.
pub async fn sales(db: &PgPool, actor: Actor, period: Period, skip: u32) -> Result<Page<Sales, u32>> {
    let shows = actor.require_for_some(Role::Door)?;
    let ids = sqlx::query_scalar!(
        "select id from performance
         where (is_coming(performance) or ends_at(performance) > now() - $5::interval) = $1
           and (status <> 'draft' or $2) and ($6::uuid[] is null or show_id = any($6))
         order by case when $1 then starts_at end, starts_at desc, id offset $3 limit $4",
        period == Period::Coming,
        actor.role >= Role::Operator,
        i64::from(skip),
        paging::FETCH,
        performance::OVER_AFTER as _,
        shows.only(),
    )
    .fetch_all(db)
    .await?;
    Ok(Page::after(skip, tallied(db, &ids).await?))
}

pub async fn sales_of_show(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Sales>> {
    tallied(db, &dates_of(db, actor, show).await?).await
}

/// `near`, and the other dates of its show that tickets can move to, the soonest first.
pub async fn destinations(db: &PgPool, actor: Actor, near: &Performance) -> Result<Vec<Destination>> {
    let mut dates = performance::load_many(db, &dates_of(db, actor, near.show_id).await?).await?;
    dates.retain(|date| date.id == near.id || date.status.is_going_ahead() && !date.is_over());
    dates.sort_by_key(|date| (date.id != near.id, (date.starts_at.utc() - near.starts_at.utc()).abs()));
    let tallies = tallies(db, &Vec::from_iter(dates.iter().take(MOST_COUNTED).map(|date| date.id))).await?;
    dates.sort_by_key(|date| (date.starts_at, date.id.0));
    let destination = |performance: Performance| Destination {
        free: tallies.get(&performance.id).map(|tally| tally.free),
        performance,
    };
    Ok(dates.into_iter().map(destination).collect())
}

async fn dates_of(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<PerformanceId>> {
    actor.require_for(Role::Seller, show)?;
    let ids = sqlx::query_scalar!(
        "select id from performance where show_id = $1 and (status <> 'draft' or $2) order by starts_at, id",
        show.0,
        actor.role >= Role::Operator,
    );
    Ok(ids.fetch_all(db).await?)
}

pub async fn tally(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Tally> {
    rights::for_performance(db, actor, Role::Seller, id).await?;
    Ok(tallies(db, &[id]).await?.remove(&id).unwrap_or_default())
}

/// A tally counts them as booked.
pub async fn seats_awaiting_payment(db: &PgPool, actor: Actor, ids: &[PerformanceId]) -> Result<i64> {
    let shows = actor.require_for_some(Role::Seller)?;
    let seats = sqlx::query_scalar!(
        r#"select count(*) as "seats!" from booking join ticket on booking_id = booking.id
           where status = 'awaiting_payment' and booking.performance_id = any($1) and cancelled_at is null
             and ($2::uuid[] is null or booking.performance_id in (select id from performance where show_id = any($2)))"#,
        ids as _,
        shows.only(),
    );
    Ok(seats.fetch_one(db).await?)
}

/// In the order of `ids`.
pub(super) async fn tallied(db: &PgPool, ids: &[PerformanceId]) -> Result<Vec<Sales>> {
    let tallies = tallies(db, ids).await?;
    let mut performances = performance::load_many(db, ids).await?;
    performances.sort_by_key(|performance| ids.iter().position(|id| *id == performance.id));
    let sales = performances
        .into_iter()
        .map(|performance| Sales { tally: tallies.get(&performance.id).copied().unwrap_or_default(), performance });
    Ok(sales.collect())
}

async fn tallies(db: &PgPool, ids: &[PerformanceId]) -> Result<HashMap<PerformanceId, Tally>> {
    let rows = sqlx::query!(
        r#"select performance.id as performance_id,
                  count(*) filter (where state = 'free' and holder is null) as "vacant!",
                  count(*) filter (where state = 'free' and holder is null and seat_id = any(unpriced)) as "unpriced!",
                  count(holder) filter (where state = 'free') as "held!",
                  count(*) filter (where state = 'booked') as "booked!",
                  count(*) filter (where state = 'allocated') as "allocated!",
                  count(*) filter (where state = 'blocked') as "blocked!"
           from (select id, unpriced_seats(id) as unpriced from performance where id = any($1) offset 0) as performance,
                lateral (select seat_id, state, holder((select has_waiting_party(performance.id)), held_by, held_until)
                         from stock where performance_id = performance.id) as seats
           group by performance.id"#,
        ids as _,
    )
    .fetch_all(db)
    .await?;
    let tallies = rows.into_iter().map(|row| {
        let (free, blocked) = (row.vacant - row.unpriced, row.blocked + row.unpriced);
        let (held, booked, allocated, unpriced) = (row.held, row.booked, row.allocated, row.unpriced);
        (row.performance_id, Tally { free, held, booked, allocated, blocked, unpriced })
    });
    Ok(tallies.collect())
}
