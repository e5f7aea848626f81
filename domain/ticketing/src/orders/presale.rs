//! What a presale's code opens for one performance.

use base::{
    Error, Result,
    error::Refusal,
    ids::{PerformanceId, PresaleCodeId},
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use crate::programme::Performance;

#[derive(Clone, Debug)]
pub struct Pass {
    pub performance: PerformanceId,
    pub code: PresaleCodeId,
    pub folded: String,
    /// Stands for the code in the browser of someone who has typed it.
    pub token: Uuid,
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
        Ok(Self::all(db, &[performance], Some(code), &[]).await?.into_iter().next())
    }

    /// Of a folded `code`, and then of the codes that `tokens` stand for. Those that are spent come last.
    pub async fn all(
        db: impl PgExecutor<'_>,
        dates: &[PerformanceId],
        code: Option<&str>,
        tokens: &[Uuid],
    ) -> Result<Vec<Self>> {
        let passes = sqlx::query_as!(
            Self,
            r#"select performance_id as "performance: PerformanceId", presale_code.id as code, presale_code.folded,
                      token, name, opens_at, block_name as block,
                      is_single_use and exists (select from presale_use where presale_code_id = presale_code.id)
                      or max_uses is not null
                         and max_uses <= (select count(*) from presale_use where presale_id = presale.id) as "is_spent!"
               from unnest($2::text || array(select folded from presale_code where token = any($3)
                                             order by array_position($3, token)))
                        with ordinality as known (folded, place)
                    join presale_code using (folded) join presale_date using (presale_id)
                    join presale on presale.id = presale_id
               where performance_id = any($1) and is_active order by "is_spent!", place"#,
            dates as _,
            code,
            tokens,
        );
        Ok(passes.fetch_all(db).await?)
    }

    /// Keeps others from using up the same presale until the transaction ends. Those without a limit do not wait.
    pub(super) async fn lock(tx: &mut PgConnection, performance: PerformanceId, code: &str) -> Result<()> {
        sqlx::query!(
            "select from (select case when max_uses is null then presale_code.id else presale.id end as id
                          from presale_code join presale_date using (presale_id) join presale on presale.id = presale_id
                          where performance_id = $1 and folded = $2 and (is_single_use or max_uses is not null)
                          order by 1) as limited,
                         pg_advisory_xact_lock(uuid_hash_extended(id, 3))",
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
        self.require_unspent()
    }

    pub fn require_unspent(&self) -> Result<()> {
        if self.is_spent { Err(Error::invalid("code", msg!("presale-used-up"))) } else { Ok(()) }
    }
}
