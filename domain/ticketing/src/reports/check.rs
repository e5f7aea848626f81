//! Verifying the rules of booking and of money from the data alone.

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

/// Each set of rules is one statement, and so has one snapshot: it is safe to run during a sale.
pub async fn check(db: &PgPool) -> Result<Vec<Breach>> {
    let mut tx = base::database::begin_search(db).await?;
    sqlx::query!("set local statement_timeout = 0").execute(&mut *tx).await?;
    let mut breaches = sqlx::query_file_as!(Breach, "src/reports/check.sql").fetch_all(&mut *tx).await?;
    breaches.extend(sqlx::query_file_as!(Breach, "src/reports/check_money.sql").fetch_all(&mut *tx).await?);
    Ok(breaches)
}
