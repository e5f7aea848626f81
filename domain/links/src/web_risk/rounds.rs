//! The worker's rounds: new links against the whole lists, and all links against what is new on the lists.

use base::{
    Result,
    audit::{self, Action},
};
use sqlx::PgPool;
use uuid::Uuid;

use super::WebRisk;
use crate::{
    BATCH, Link, Links, Status, screening,
    store::{Query, Revision},
};

/// They wait here, and not in the outbox, so that an outage of Web Risk holds up no other job.
pub async fn queue(db: &PgPool, codes: &[String]) -> Result<()> {
    sqlx::query!("insert into link_to_screen (code) select unnest($1::text[])", codes).execute(db).await?;
    Ok(())
}

/// The age of the stalest list, the longest wait of a link, or how long a pass has stood still. Zero on a site without a key.
pub async fn delay_seconds(db: &PgPool) -> Result<f64> {
    let delay = sqlx::query_scalar!(
        "select extract(epoch from now() - least((select min(updated_at) from threat_list),
                                                 (select queued_at from link_to_screen order by id limit 1),
                                                 (select stepped_at from threat_sweep, threat_list where swept < newest limit 1)))::float8"
    );
    Ok(delay.fetch_one(db).await?.unwrap_or(0.0))
}

impl WebRisk {
    /// Returns false if no link was waiting.
    pub async fn screen_new_links(&self, links: &Links) -> Result<bool> {
        let waiting = sqlx::query!("select id, code from link_to_screen order by id limit $1", BATCH as i64);
        let waiting = waiting.map(|row| (row.id, row.code)).fetch_all(&links.db).await?;
        let (ids, mut keys): (Vec<_>, Vec<_>) = waiting.into_iter().unzip();
        if keys.is_empty() {
            return Ok(false);
        }
        keys.sort_unstable();
        keys.dedup();
        self.condemn_listed(links, links.load(&keys).await?, 0).await?;
        sqlx::query!("delete from link_to_screen where id = any($1)", &ids).execute(&links.db).await?;
        Ok(true)
    }

    /// One step of a pass over all links. Returns false if the lists have nothing that the last pass did not know.
    pub async fn sweep(&self, links: &Links) -> Result<bool> {
        let db = &links.db;
        sqlx::query!(
            "update threat_sweep set sweeping = newest, after_code = '' where sweeping = swept and swept < newest"
        )
        .execute(db)
        .await?;
        let pass = sqlx::query!("select sweeping, swept, after_code from threat_sweep where sweeping > swept");
        let Some(pass) = pass.fetch_optional(db).await? else { return Ok(false) };
        let after = Some(pass.after_code.clone()).filter(|key| !key.is_empty());
        let page = links.stores.current().await?.list(&Query { after, ..Query::newest(None, BATCH) }).await?;

        self.condemn_listed(links, page.items, pass.swept).await?;
        // Unless another worker has done this step.
        sqlx::query!(
            "update threat_sweep
             set after_code = coalesce($3, ''), swept = case when $3::text is null then sweeping else swept end,
                 stepped_at = now()
             where sweeping = $1 and after_code = $2",
            pass.sweeping,
            pass.after_code,
            page.next.as_ref().map(|last| last.key()),
        )
        .execute(db)
        .await?;
        Ok(true)
    }

    /// For good, unless one has got another target meanwhile.
    async fn condemn_listed(&self, links: &Links, some: Vec<Link>, generation: i64) -> Result<()> {
        let listed = self.confirm(self.suspect(&links.db, &screening::targets_of(&some), generation).await?).await?;
        let condemned = |link: &Link| {
            let new = Link { status: Status::Malicious, status_before_denial: None, ..link.clone() };
            let entry = || audit::Entry::new(Action::LinkListedAsHarmful, Uuid::nil(), link.code.spelling());
            let is_listed = listed.iter().any(|target| target == link.target.as_str());
            (is_listed && new != *link).then(|| Revision::of(link, new).audited(None, entry()))
        };
        links.revise(some, condemned).await.map(drop)
    }
}
