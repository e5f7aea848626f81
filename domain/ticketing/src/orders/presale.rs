//! What a presale's code opens for one performance.

use base::{
    Error, Result,
    error::Refusal,
    ids::{AccountId, PerformanceId, PresaleCodeId},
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

    /// Of a folded `code`, and then of the codes that `tokens` stand for. Those that have yet to open come after
    /// the others, and those that are spent come last.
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
               where performance_id = any($1) and is_active order by "is_spent!", greatest(opens_at, now()), place"#,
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

    /// Refuses if other customers' holds may take all the uses that `code` has left. Guests cost nothing to become, so
    /// one code could otherwise hold every seat that it opens. The code is locked.
    pub(super) async fn require_room_to_hold(
        tx: &mut PgConnection,
        code: PresaleCodeId,
        customer: AccountId,
    ) -> Result<()> {
        let others = sqlx::query!(
            r#"with other as not materialized (
                   select presale_code_id from hold
                   where customer_id <> $2 and expires_at > statement_timestamp()
                     and exists (select from stock where performance_id = hold.performance_id and held_by = customer_id))
               select is_single_use and exists (select from other where presale_code_id = $1) as "have_the_code!",
                      max_uses is not null
                      and max_uses <= (select count(*) from presale_use where presale_id = presale.id)
                                    + (select count(*) from other join presale_code as its on its.id = presale_code_id
                                       where its.presale_id = presale.id) as "have_the_rest!"
               from presale_code join presale on presale.id = presale_id where presale_code.id = $1"#,
            code.0,
            customer.0,
        );
        let others = others.fetch_one(tx).await?;
        if others.have_the_code {
            Err(Error::invalid("code", msg!("presale-code-is-held")))
        } else if others.have_the_rest {
            Err(Error::invalid("code", msg!("presale-rest-is-held")))
        } else {
            Ok(())
        }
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
