//! The worker's rounds: new links against the whole lists, and all links against what is new on the lists.

use base::{
    Result,
    audit::{self, Action},
};
use sqlx::{PgPool, PgTransaction};
use uuid::Uuid;

use super::WebRisk;
use crate::{Target, store};

const BATCH: i64 = 1_000;

/// They wait here, and not in the outbox, so that an outage of Web Risk holds up no other job.
pub async fn queue(db: &PgPool, codes: &[String]) -> Result<()> {
    sqlx::query!("insert into link_to_screen (code) select unnest($1::text[])", codes).execute(db).await?;
    Ok(())
}

/// The age of the stalest list, or the longest wait of a link. Zero on a site without a key.
pub async fn delay_seconds(db: &PgPool) -> Result<f64> {
    let delay = sqlx::query_scalar!(
        "select extract(epoch from now() - least((select min(updated_at) from threat_list),
                                                 (select queued_at from link_to_screen order by id limit 1)))::float8"
    );
    Ok(delay.fetch_one(db).await?.unwrap_or(0.0))
}

impl WebRisk {
    /// Returns false if no link was waiting.
    pub async fn screen_new_links(&self, db: &PgPool) -> Result<bool> {
        let waiting = sqlx::query!(
            "select id, code, target from link_to_screen join link using (code) order by id limit $1",
            BATCH
        );
        let waiting = waiting.map(|row| (row.id, (row.code, row.target))).fetch_all(db).await?;
        let (ids, links): (Vec<_>, Vec<_>) = waiting.into_iter().unzip();
        if links.is_empty() {
            return Ok(false);
        }
        let mut tx = self.condemn_listed(db, &links, 0).await?;
        sqlx::query!("delete from link_to_screen where id = any($1)", &ids).execute(&mut *tx).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// One step of a pass over all links. Returns false if the lists have nothing that the last pass did not know.
    pub async fn sweep(&self, db: &PgPool) -> Result<bool> {
        sqlx::query!(
            "update threat_sweep set sweeping = newest, after_code = '' where sweeping = swept and swept < newest"
        )
        .execute(db)
        .await?;
        let pass = sqlx::query!("select sweeping, swept, after_code from threat_sweep where sweeping > swept");
        let Some(pass) = pass.fetch_optional(db).await? else { return Ok(false) };
        let links = sqlx::query!(
            "select code, target from link where code > $1 order by code limit $2",
            pass.after_code,
            BATCH
        );
        let links = links.map(|row| (row.code, row.target)).fetch_all(db).await?;

        let mut tx = self.condemn_listed(db, &links, pass.swept).await?;
        // Unless another worker has done this step.
        sqlx::query!(
            "update threat_sweep
             set after_code = coalesce($3, ''), swept = case when $3::text is null then sweeping else swept end
             where sweeping = $1 and after_code = $2",
            pass.sweeping,
            pass.after_code,
            links.last().map(|(code, _)| code),
        )
        .execute(&mut *tx)
        .await?;
        tx.commit().await?;
        Ok(true)
    }

    /// `links` are codes with their targets. The caller records its progress in the same transaction.
    async fn condemn_listed(
        &self,
        db: &PgPool,
        links: &[(String, String)],
        generation: i64,
    ) -> Result<PgTransaction<'static>> {
        let targets = links.iter().map(|(_, target)| Target::stored(target)).collect::<Result<Vec<_>>>()?;
        let suspicions = self.suspect(&mut *db.acquire().await?, &Vec::from_iter(&targets), generation).await?;
        let listed = self.confirm(suspicions).await?;

        let (mut tx, codes) = (db.begin().await?, Vec::from_iter(links.iter().map(|(code, _)| code.clone())));
        if !listed.is_empty() {
            // An update of a list holds this for long, and no link may be locked while waiting for it.
            sqlx::query!("select from threat_sweep for update").execute(&mut *tx).await?;
        }
        for spelling in store::condemn_targets(&mut tx, &codes, &listed).await? {
            audit::Entry::new(Action::LinkListedAsHarmful, Uuid::nil(), spelling).record(&mut tx, None).await?;
        }
        Ok(tx)
    }
}
