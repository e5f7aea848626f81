//! Following the feature flags.

use std::{sync::Arc, time::Duration};

use base::flags::Flags;
use sqlx::PgPool;

/// Reads them before it returns, so that a process never starts with a feature that is switched off.
pub async fn follow(flags: Arc<Flags>, db: PgPool) -> base::Result<()> {
    flags.refresh(&db).await?;
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            // The health probe reports an outage.
            let _ = tokio::time::timeout(Duration::from_secs(5), flags.refresh(&db)).await;
        }
    });
    Ok(())
}
