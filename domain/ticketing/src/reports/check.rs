//! Verifying the booking rules from the data alone.

use std::fmt;

use base::Result;
use sqlx::PgPool;

#[derive(Debug)]
pub struct Breach {
    pub rule: String,
    pub detail: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.rule, self.detail)
    }
}

/// One statement, and so one snapshot: it is safe to run during a sale.
pub async fn check(db: &PgPool) -> Result<Vec<Breach>> {
    let mut tx = base::database::begin_search(db).await?;
    sqlx::query!("set local statement_timeout = 0").execute(&mut *tx).await?;
    Ok(sqlx::query_file_as!(Breach, "src/reports/check.sql").fetch_all(&mut *tx).await?)
}
