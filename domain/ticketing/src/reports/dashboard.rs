//! One performance in figures.

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    money::Money,
};
use chrono::NaiveDate;
use sqlx::PgPool;

use super::{Sales, begin_snapshot, sales::tallied};
use crate::rights;

#[derive(Debug)]
pub struct Dashboard {
    pub sales: Sales,
    pub balances: Balances,
    /// What confirmed tickets are charged, by the category that they were sold in, the largest sum first.
    pub takings: Vec<Takings>,
    /// Confirmed tickets by the day on which they were booked, on the hall's clock. Days without are left out.
    pub by_day: Vec<(NaiveDate, i64)>,
}

/// The balances of a performance's bookings, in minor units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balances {
    /// To all but those that await payment.
    pub charged: i64,
    pub paid: i64,
    /// By confirmed bookings.
    pub due: i64,
    /// By the house.
    pub owed: i64,
    pub awaited: i64,
}

#[derive(Debug)]
pub struct Takings {
    pub category: String,
    pub seats: i64,
    pub sum: Money,
}

pub async fn dashboard(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Dashboard> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let sales = tallied(db, &[id]).await?.pop().ok_or_else(PerformanceId::not_found)?;
    let performance = &sales.performance;
    let mut tx = begin_snapshot(db).await?;
    let balances = sqlx::query_as!(
        Balances,
        r#"select coalesce(sum(charged) filter (where not awaits), 0)::bigint as "charged!",
                  coalesce(sum(paid), 0)::bigint as "paid!",
                  coalesce(sum(charged - paid) filter (where not awaits and charged > paid), 0)::bigint as "due!",
                  coalesce(sum(paid - charged) filter (where paid > charged), 0)::bigint as "owed!",
                  coalesce(sum(charged - paid) filter (where awaits), 0)::bigint as "awaited!"
           from (select id, status = 'awaiting_payment' as awaits from booking where performance_id = $1) as booking,
                balance(id)"#,
        id.0,
    )
    .fetch_one(&mut *tx)
    .await?;
    let takings = sqlx::query!(
        r#"select category, count(*) as "seats!", sum(price - discount + ticket.fee)::bigint as "sum!"
           from booking join ticket on booking_id = booking.id
           where booking.performance_id = $1 and status = 'confirmed' and cancelled_at is null
           group by category order by 3 desc, 1"#,
        id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    // In quarter hours, which every time zone's midnight falls between.
    let quarters = sqlx::query!(
        r#"select date_bin('15 minutes', coalesce(whole.created_at, booking.created_at), 'epoch') as "at!",
                  count(*) as "seats!"
           from booking join ticket on booking_id = booking.id left join booking as whole on whole.id = booking.split_from
           where booking.performance_id = $1 and booking.status = 'confirmed' and cancelled_at is null
           group by 1 order by 1"#,
        id.0,
    )
    .fetch_all(&mut *tx)
    .await?;

    let quarters: Vec<_> =
        quarters.iter().map(|row| (performance.hall.time_zone.at(row.at).local().date(), row.seats)).collect();
    let by_day = quarters.chunk_by(|a, b| a.0 == b.0).map(|day| (day[0].0, day.iter().map(|(_, seats)| seats).sum()));
    let takings = (takings.into_iter()).map(|row| Takings {
        category: row.category,
        seats: row.seats,
        sum: performance.currency.amount(row.sum),
    });
    Ok(Dashboard { balances, takings: takings.collect(), by_day: by_day.collect(), sales })
}

/// How many tickets are checked in, and how many admit.
pub async fn attendance(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<(i64, i64)> {
    rights::for_performance(db, actor, Role::Door, id).await?;
    let row = sqlx::query!(
        r#"select count(checked_in_at) as "inside!", count(*) as "expected!"
           from booking join ticket on booking_id = booking.id
           where booking.performance_id = $1 and status = 'confirmed' and cancelled_at is null"#,
        id.0,
    )
    .fetch_one(db)
    .await?;
    Ok((row.inside, row.expected))
}
