//! Connecting to PostgreSQL and bringing its schema up to date.

use std::time::Duration;

use sqlx::{
    PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

use crate::Result;

/// Connects lazily, so that a process outlives an outage and recovers by itself.
pub fn pool(options: PgConnectOptions, size: u32) -> PgPool {
    PgPoolOptions::new().max_connections(size).acquire_timeout(Duration::from_secs(5)).connect_lazy_with(
        options.options([
            ("statement_timeout", "60s"),
            // A frozen app must not keep its seats locked.
            ("idle_in_transaction_session_timeout", "30s"),
            // Compiling costs more than any of these queries.
            ("jit", "off"),
        ]),
    )
}

/// Safe to call from several processes at once: sqlx takes a lock.
pub async fn migrate(db: &PgPool) -> Result<(), sqlx::migrate::MigrateError> {
    // An older binary must still start once a newer one has migrated.
    sqlx::migrate!("../migrations").set_ignore_missing(true).run(db).await
}
