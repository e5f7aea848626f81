//! Connecting to PostgreSQL and bringing its schema up to date.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::{
    Connection, PgConnection, PgPool, PgTransaction,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::time::timeout;

use crate::Result;

/// Connects lazily, so that a process outlives an outage and recovers by itself.
pub fn pool(options: PgConnectOptions, size: u32) -> PgPool {
    // A connection is tested as it comes back, so one that has only just done so needs no second test.
    let pool = PgPoolOptions::new().test_before_acquire(false).before_acquire(|connection, about| {
        Box::pin(async move {
            // A firewall may have forgotten an idle connection, and then says nothing.
            let answers = async { matches!(timeout(Duration::from_secs(2), connection.ping()).await, Ok(Ok(()))) };
            Ok(about.idle_for < Duration::from_millis(100) || answers.await)
        })
    });
    pool.max_connections(size).acquire_timeout(Duration::from_secs(5)).connect_lazy_with(options.options([
        ("statement_timeout", "60s"),
        // A frozen app must not keep its seats locked.
        ("idle_in_transaction_session_timeout", "30s"),
        // Compiling costs more than any of these queries.
        ("jit", "off"),
        // And so does planning them again for each set of arguments.
        ("plan_cache_mode", "force_generic_plan"),
        // A plan that was made while a table was empty must still be right when the sale has filled it.
        ("enable_seqscan", "off"),
    ]))
}

/// For a query whose best plan depends on its arguments, or that reads whole tables.
pub async fn begin_search(db: &PgPool) -> Result<PgTransaction<'static>> {
    let begin = "begin read only; set local plan_cache_mode = force_custom_plan; set local enable_seqscan = on";
    Ok(db.begin_with(begin).await?)
}

#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// The same on a promoted standby, and different after a restore.
    pub site: i64,
    /// Different on a promoted standby, and after a restart.
    pub server_started_at: DateTime<Utc>,
}

/// It takes no lock on any table.
pub async fn identity(connection: &mut PgConnection) -> Result<Identity> {
    let identity = sqlx::query_as!(
        Identity,
        r#"select coalesce(to_regclass('site')::oid::bigint, 0) as "site!",
                  pg_postmaster_start_time() as "server_started_at!"
           where not pg_is_in_recovery()"#
    );
    let identity = identity.fetch_optional(connection).await?;
    identity.ok_or_else(|| crate::Error::Unavailable("the server is a standby".into()))
}

/// False for an empty database, and for a site that nobody has touched.
pub async fn is_in_use(db: &PgPool) -> Result<bool> {
    let tables = sqlx::query_scalar!(r#"select tablename::text as "name!" from pg_tables where schemaname = 'public'"#);
    let tables = tables.fetch_all(db).await?;
    if !tables.iter().any(|table| table == "link_policy") {
        return Ok(!tables.is_empty());
    }
    let is_used = sqlx::query_scalar!(
        r#"select exists (select from account where email is not null) or exists (select from audit_entry)
                  or exists (select from link) as "is_used!""#
    );
    Ok(is_used.fetch_one(db).await?)
}

/// Safe to call from several processes at once: sqlx takes a lock.
pub async fn migrate(db: &PgPool) -> Result<(), sqlx::migrate::MigrateError> {
    // Building an index on a large table may take long, and so may waiting for whoever does.
    let unhurried =
        PgConnectOptions::clone(&db.connect_options()).options([("statement_timeout", "0"), ("enable_seqscan", "on")]);
    let mut connection = PgConnection::connect_with(&unhurried).await?;
    // An older binary must still start once a newer one has migrated.
    sqlx::migrate!("../../migrations").set_ignore_missing(true).run(&mut connection).await?;
    Ok(connection.close().await?)
}
