//! How the database and the queue are doing, and what a booking costs.

use sqlx::PgPool;

use crate::{
    Result,
    actor::{Actor, Role},
    money::Money,
    site,
};

#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    /// Jobs that are not finished.
    pub depth: i64,
    /// Of the oldest of them, whether it is untried or failing.
    pub oldest_wait_seconds: f64,
    pub dead_letters: i64,
    /// Connections that are waiting for a lock.
    pub lock_waits: i64,
    pub standbys: i64,
    /// Of the slowest standby. PostgreSQL tells only a role that has `pg_monitor`.
    pub replication_lag_seconds: f64,
}

/// It names no record, so it takes no actor: the metrics have none.
pub async fn backlog(db: &PgPool) -> Result<Backlog> {
    Ok(sqlx::query_as!(
        Backlog,
        r#"select count(*) as "depth!",
                  greatest(0, extract(epoch from now() - min(created_at)))::float8 as "oldest_wait_seconds!",
                  (select count(*) from job where dead_at is not null) as "dead_letters!",
                  (select count(*) from pg_stat_activity
                   where datname = current_database() and wait_event_type = 'Lock') as "lock_waits!",
                  (select count(*) from pg_stat_replication) as "standbys!",
                  (select coalesce(extract(epoch from max(replay_lag)), 0)::float8 from pg_stat_replication)
                      as "replication_lag_seconds!"
           from job where done_at is null and dead_at is null"#,
    )
    .fetch_one(db)
    .await?)
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// As the admin entered it.
    pub monthly: Option<Money>,
    /// In the last 30 days.
    pub bookings: i64,
}

impl Cost {
    /// In whole units of the currency, and fractions of them.
    pub fn per_booking(self) -> Option<f64> {
        let monthly = self.monthly.filter(|_| self.bookings > 0)?;
        Some(monthly.minor as f64 / f64::from(10_u32.pow(monthly.currency.decimals())) / self.bookings as f64)
    }
}

pub async fn cost(db: &PgPool, actor: Actor) -> Result<Cost> {
    actor.require(Role::Operator)?;
    let site = site::load(db).await?;
    let bookings = sqlx::query_scalar!(
        r#"select count(*) as "count!" from booking where created_at > now() - interval '30 days'"#
    );
    Ok(Cost {
        monthly: site.monthly_cost.map(|minor| site.currency.amount(minor)),
        bookings: bookings.fetch_one(db).await?,
    })
}
