//! How the database, its backups and the queue are doing, and what a booking costs.

use base::{
    Result,
    actor::{Actor, Role},
    money::Money,
    site_settings,
};
use sqlx::PgPool;

#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    /// Jobs that are not finished.
    pub depth: i64,
    /// Of the oldest that is not deferred. A bulk job's wait counts from when the last one was done.
    pub oldest_wait_seconds: f64,
    /// Jobs that will be tried again after a failure of their own.
    pub deferred: i64,
    pub dead_letters: i64,
    /// Connections that are waiting for a lock.
    pub lock_waits: i64,
    pub standbys: i64,
    /// Of the slowest standby. PostgreSQL tells only a role that has `pg_monitor`.
    pub replication_lag_seconds: f64,
    /// PostgreSQL's last attempt to archive its log failed.
    pub archiving_fails: bool,
    pub has_backup: bool,
    /// Without a backup, the time for which one has been missing.
    pub backup_age_seconds: f64,
    /// Open ones, without those to be paid by hand, which are everyday work.
    pub money_concerns: i64,
    /// Of the oldest refund that the provider is not known to have.
    pub refund_wait_seconds: f64,
    /// Since the ledger was compared with the provider. Zero if it never was.
    pub comparison_age_seconds: f64,
}

/// It names no record, so it takes no actor: the metrics have none.
pub async fn backlog(db: &PgPool) -> Result<Backlog> {
    Ok(sqlx::query_as!(
        Backlog,
        r#"with standby as (
               -- Backup tools and logical subscribers use replication too. Without pg_monitor, the state is hidden.
               select replay_lag from pg_stat_replication
               where application_name not in ('pg_basebackup', 'pg_receivewal')
                 and (state is null or replay_lsn is not null)
                 and not exists (select from pg_replication_slots where active_pid = pid and slot_type = 'logical')),
           mailing as (select max(done_at) as moved_at from job where bulk and done_at is not null)
           select count(*) as "depth!",
                  greatest(0, extract(epoch from now() -
                      min(greatest(created_at, case when bulk then (select moved_at from mailing) end))
                          filter (where not deferred)))::float8 as "oldest_wait_seconds!",
                  count(*) filter (where deferred) as "deferred!",
                  (select count(*) from job where dead_at is not null) as "dead_letters!",
                  (select count(*) from pg_stat_activity
                   where datname = current_database() and wait_event_type = 'Lock') as "lock_waits!",
                  (select count(*) from standby) as "standbys!",
                  (select coalesce(extract(epoch from max(replay_lag)), 0)::float8 from standby)
                      as "replication_lag_seconds!",
                  exists (select from pg_stat_archiver
                          where last_failed_time > coalesce(last_archived_time, '-infinity')
                            and current_setting('archive_mode') <> 'off') as "archiving_fails!",
                  (select finished_at is not null from last_backup) as "has_backup!",
                  (select extract(epoch from now() - coalesce(finished_at, watched_since))::float8 from last_backup)
                      as "backup_age_seconds!",
                  (select count(*) from concern where resolved_at is null and kind <> 'pay_by_hand') as "money_concerns!",
                  (select coalesce(extract(epoch from now() - min(created_at)), 0)::float8 from refund
                   where check_at is not null and status = 'requested') as "refund_wait_seconds!",
                  (select coalesce(extract(epoch from now() - compared_at), 0)::float8 from reconciling)
                      as "comparison_age_seconds!"
           from job where done_at is null and dead_at is null"#,
    )
    .fetch_one(db)
    .await?)
}

pub async fn note_backup(db: &PgPool) -> Result<()> {
    sqlx::query!("update last_backup set finished_at = now()").execute(db).await?;
    Ok(())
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
    let site = site_settings::load(db).await?;
    let bookings = sqlx::query_scalar!(
        r#"select count(*) as "count!" from booking where created_at > now() - interval '30 days'"#
    );
    Ok(Cost {
        monthly: site.monthly_cost.map(|minor| site.currency.amount(minor)),
        bookings: bookings.fetch_one(db).await?,
    })
}
