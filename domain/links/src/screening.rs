//! Keeping links off denied hosts and listed addresses. Making a link checks both, and the worker checks again: an
//! entry can be added while a link is being made, and the sweep for it would not see that link.

use base::{Result, flags::Flag, outbox::Job};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{Link, Links, Target, hosts, resolver::CHANGES_KEPT, store};

/// Links and rules taken in one job, so that it ends well within its lease.
const BATCH: usize = 1_000;

impl Links {
    pub(super) async fn require_fit(
        &self,
        tx: &mut PgConnection,
        target: &Target,
        maker: impl FnOnce() -> String,
    ) -> Result<()> {
        hosts::require_allowed(tx, &self.mint.addresses, target).await?;
        match self.web_risk.as_ref().filter(|_| self.flags.is_on(Flag::Screening, maker)) {
            Some(web_risk) => web_risk.refuse_if_listed(tx, target).await,
            None => Ok(()),
        }
    }
}

pub(super) async fn queue<'a>(tx: &mut PgConnection, links: impl IntoIterator<Item = &'a Link>) -> Result<()> {
    let codes: Vec<_> = links.into_iter().map(|link| link.code.key().to_owned()).collect();
    for codes in codes.chunks(BATCH) {
        Job::ScreenLinks { codes: codes.to_vec(), request: Uuid::now_v7() }.enqueue(tx).await?;
    }
    Ok(())
}

pub async fn screen(db: &PgPool, codes: &[String]) -> Result<()> {
    let mut tx = db.begin().await?;
    hold_the_list(&mut tx).await?;
    store::condemn(&mut tx, codes).await?;
    Ok(tx.commit().await?)
}

/// One step for the deny entries that are new. It queues the next, until none is left.
pub async fn sweep(db: &PgPool) -> Result<()> {
    let mut tx = db.begin().await?;
    hold_the_list(&mut tx).await?;
    let rules = sqlx::query_scalar!(
        "select host_key from host_rule where not swept order by host_key limit $1 for update skip locked",
        BATCH as i64
    )
    .fetch_all(&mut *tx)
    .await?;
    if rules.is_empty() {
        return Ok(());
    }
    // The keys that start with "moc." are those from there up to "moc/".
    let codes = sqlx::query_scalar!(
        r#"select code as "code!" from unnest($1::text[]) as rule,
               lateral (select code from link
                        where host_key >= rule and host_key < left(rule, -1) || '/' and status <> 'malicious' limit $2) as covered
           limit $2"#,
        &rules,
        BATCH as i64,
    )
    .fetch_all(&mut *tx)
    .await?;
    store::condemn(&mut tx, &codes).await?;
    if codes.len() < BATCH {
        sqlx::query!("update host_rule set swept = true where list = 'deny' and host_key = any($1)", &rules)
            .execute(&mut *tx)
            .await?;
    }
    Job::SweepDeniedHosts { request: Uuid::now_v7() }.enqueue(&mut tx).await?;
    Ok(tx.commit().await?)
}

/// Keeps an entry from being removed meanwhile, which would bring back every link but those marked here.
async fn hold_the_list(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("lock table host_rule in row exclusive mode").execute(tx).await?;
    Ok(())
}

/// Drops the changes that no cached copy can be older than.
pub async fn forget_old_changes(db: &PgPool) -> Result<()> {
    sqlx::query!("delete from link_change where at < now() - make_interval(secs => $1)", CHANGES_KEPT.as_secs_f64())
        .execute(db)
        .await?;
    Ok(())
}
