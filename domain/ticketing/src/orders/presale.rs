//! What a presale code opens for one performance.

use base::{
    Error, Result,
    error::Refusal,
    ids::{PerformanceId, PresaleCodeId},
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor};

use crate::programme::Performance;

#[derive(Clone, Debug)]
pub struct Pass {
    pub code: PresaleCodeId,
    /// The presale's.
    pub name: String,
    pub opens_at: DateTime<Utc>,
    pub block: Option<String>,
    /// The code was good once and has been used, or its presale has reached its limit.
    pub is_spent: bool,
}

impl Pass {
    /// `code` is folded.
    pub async fn find(db: impl PgExecutor<'_>, performance: PerformanceId, code: &str) -> Result<Option<Self>> {
        let pass = sqlx::query_as!(
            Self,
            r#"select presale_code.id as code, name, opens_at, block_name as block,
                      is_single_use and exists (select from presale_use where presale_code_id = presale_code.id)
                      or max_uses is not null and max_uses <= (select count(*) from presale_use where presale_id = presale.id)
                          as "is_spent!"
               from presale_code join presale_date using (presale_id) join presale on presale.id = presale_id
               where performance_id = $1 and folded = $2 and is_active order by 5, opens_at limit 1"#,
            performance.0,
            code,
        );
        Ok(pass.fetch_optional(db).await?)
    }

    /// Keeps others from using up the same presale until the transaction ends. Those without a limit do not wait.
    pub(super) async fn lock(tx: &mut PgConnection, performance: PerformanceId, code: &str) -> Result<()> {
        sqlx::query!(
            "select from presale_code join presale_date using (presale_id) join presale on presale.id = presale_id,
                         pg_advisory_xact_lock(uuid_hash_extended(case when max_uses is null then presale_code.id else presale.id end, 3))
             where performance_id = $1 and folded = $2 and (is_single_use or max_uses is not null)",
            performance.0,
            code,
        )
        .execute(tx)
        .await?;
        Ok(())
    }

    pub fn require_good(&self, performance: &Performance) -> Result<()> {
        if performance.as_of < self.opens_at {
            let time = performance.hall.time_zone.at(self.opens_at);
            return Err(Refusal::NotOnSale.because(msg!("presale-opens-on", time)));
        }
        if self.is_spent { Err(Error::invalid("code", msg!("code-used-up"))) } else { Ok(()) }
    }
}
