//! One performance in figures.

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    money::Money,
};
use chrono::NaiveDate;
use sqlx::PgPool;

use super::{Sales, sales::tallied};

#[derive(Debug)]
pub struct Dashboard {
    pub sales: Sales,
    /// By the category that tickets were sold in, the largest sum first.
    pub takings: Vec<Takings>,
    /// Live tickets by the day on which they were booked, on the hall's clock. Days without are left out.
    pub by_day: Vec<(NaiveDate, i64)>,
}

#[derive(Debug)]
pub struct Takings {
    pub category: String,
    pub seats: i64,
    pub sum: Money,
}

pub async fn dashboard(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Dashboard> {
    actor.require(Role::Operator)?;
    let sales = tallied(db, &[id]).await?.pop().ok_or_else(PerformanceId::not_found)?;
    let performance = &sales.performance;
    let takings = sqlx::query!(
        r#"select category, count(*) as "seats!", sum(price)::bigint as "sum!" from ticket
           where performance_id = $1 and cancelled_at is null group by category order by 3 desc, 1"#,
        id.0,
    )
    .fetch_all(db)
    .await?;
    // In quarter hours, which every time zone's midnight falls between.
    let quarters = sqlx::query!(
        r#"select date_bin('15 minutes', created_at, 'epoch') as "at!", count(*) as "seats!"
           from booking join ticket on booking_id = booking.id
           where booking.performance_id = $1 and cancelled_at is null group by 1 order by 1"#,
        id.0,
    )
    .fetch_all(db)
    .await?;

    let quarters: Vec<_> =
        quarters.iter().map(|row| (performance.hall.time_zone.at(row.at).local().date(), row.seats)).collect();
    let by_day = quarters.chunk_by(|a, b| a.0 == b.0).map(|day| (day[0].0, day.iter().map(|(_, seats)| seats).sum()));
    let takings = (takings.into_iter()).map(|row| Takings {
        category: row.category,
        seats: row.seats,
        sum: performance.currency.amount(row.sum),
    });
    Ok(Dashboard { takings: takings.collect(), by_day: by_day.collect(), sales })
}

/// How many tickets are checked in, and how many are live.
pub async fn attendance(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<(i64, i64)> {
    actor.require(Role::Door)?;
    let row = sqlx::query!(
        r#"select count(checked_in_at) as "inside!", count(*) as "expected!" from ticket
           where performance_id = $1 and cancelled_at is null"#,
        id.0,
    )
    .fetch_one(db)
    .await?;
    Ok((row.inside, row.expected))
}
