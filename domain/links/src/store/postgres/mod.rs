//! Links in PostgreSQL. A write commits together with its announcement and its follow-up.

mod clicks;
mod lists;
pub(super) mod rows;

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use base::{Error, Result, paging::Page};
use chrono::NaiveDate;
use sqlx::PgPool;
use tokio::sync::Semaphore;

use super::{
    Bookmark, Change, ChangePage, Claim, Clicks, Covered, Creation, LinkStore, Query, Reach, Request, Revision,
    SetUpError,
};
use crate::{
    Code, Link, Redirect,
    clicks::Batch,
    follow_up::{self, FollowUp},
    shared_cache::COPIES_GONE_AFTER,
};

/// Links in one statement.
const BATCH: usize = 500;

/// Visits that wait for a row's lock must leave connections for other links, and for following changes.
static COUNTING: Semaphore = Semaphore::const_new(2);

#[derive(Clone)]
pub struct Postgres(pub PgPool);

#[async_trait]
impl LinkStore for Postgres {
    async fn redirect(&self, key: &str, _: Reach) -> Result<Option<Redirect>> {
        let redirect = sqlx::query_as!(
            Redirect,
            r#"select version, '{}'::bigint[] as "edits!", target, status, permanent, forward_query, expires_at,
                      case when has_twins then spelling end as spelling,
                      password_hash is not null or max_visits is not null as "has_gate!"
               from link where code = $1"#,
            key,
        );
        Ok(redirect.fetch_optional(&self.0).await?)
    }

    async fn load(&self, keys: &[String]) -> Result<Vec<Link>> {
        rows::load(&self.0, keys).await
    }

    async fn made_by(&self, request: &Request) -> Result<Option<Link>> {
        let earlier = sqlx::query!(
            "select fingerprint, code from link_request where caller = $1 and key = $2",
            request.caller,
            request.key
        );
        match earlier.fetch_optional(&self.0).await? {
            Some(earlier) if earlier.fingerprint != request.fingerprint => Err(Error::KeyReused),
            Some(earlier) => Ok(self.load(earlier.code.as_slice()).await?.pop()),
            None => Ok(None),
        }
    }

    async fn create(&self, claim: &Claim) -> Result<Creation> {
        let Err(cause) = rows::claim(&self.0, claim).await else { return Ok(Creation::Made(claim.link.clone())) };
        match (cause.as_database_error().and_then(|breach| breach.constraint()), &claim.request) {
            (Some("link_pkey"), _) => Ok(Creation::Taken),
            (Some("one_link_per_key_and_caller"), Some(request)) => {
                Ok(Creation::MadeBefore(self.made_by(request).await?.ok_or(Error::KeyReused)?))
            }
            _ => Err(cause.into()),
        }
    }

    /// All or none. Their order keeps two imports from deadlocking.
    async fn import(&self, links: &[&Link]) -> Result<HashSet<String>> {
        let (mut tx, mut made) = (self.0.begin().await?, HashSet::new());
        for links in links.chunks(BATCH) {
            let claimed = rows::insert(&mut tx, links).await?;
            let new = Vec::from_iter(links.iter().filter(|link| claimed.contains(link.code.key())));
            let twins = new.iter().filter(|link| link.code.is_twin()).map(|link| link.code.key().to_owned());
            let (twins, follow_ups) = (Vec::from_iter(twins), new.iter().map(|link| FollowUp::for_new(link)).collect());
            rows::announce_new(&mut tx, &twins).await?;
            follow_up::run(&mut tx, follow_ups).await?;
            made.extend(claimed);
        }
        tx.commit().await?;
        Ok(made)
    }

    async fn replace(&self, revisions: &[Revision]) -> Result<Vec<Link>> {
        let mut tx = self.0.begin().await?;
        let links = Vec::from_iter(revisions.iter().map(|revision| &revision.link));
        let written = rows::update(&mut tx, &links).await?;
        let written = revisions.iter().filter(|revision| written.contains(revision.link.code.key()));
        let (links, follow_ups) = written.map(|revision| (revision.link.clone(), revision.follow_up.clone())).unzip();
        follow_up::run(&mut tx, follow_ups).await?;
        tx.commit().await?;
        Ok(links)
    }

    async fn take_visit(&self, key: &str) -> Result<bool> {
        let _turn = COUNTING.acquire().await;
        let take = sqlx::query!(
            "update link set visits_used = case when max_visits is not null then coalesce(visits_used, 0) + 1 end
             where code = $1 and (max_visits is null or coalesce(visits_used, 0) < max_visits)",
            key
        );
        Ok(take.execute(&self.0).await?.rows_affected() == 1)
    }

    async fn list(&self, query: &Query) -> Result<Page<Link, Code>> {
        let keys = lists::newest(&self.0, query).await?;
        Ok(super::page(rows::load(&self.0, &keys).await?, query.most))
    }

    async fn under_hosts(&self, hosts: &[(String, String)], most: usize) -> Result<Vec<Covered>> {
        lists::under_hosts(&self.0, hosts, most).await
    }

    async fn changes(&self, since: &Bookmark, _: Reach) -> Result<ChangePage> {
        let news = sqlx::query!(
            r#"select pg_snapshot_xmin(pg_current_snapshot())::text::bigint as "transaction!",
                      (select finished_at from link_move) as moved_at,
                      array_agg(code) as codes, array_agg(version) as versions
               from link_change where transaction_id >= $1"#,
            since.transaction,
        );
        let news = news.fetch_one(&self.0).await?;
        if news.moved_at.is_some() {
            return Err(Error::Unavailable(SetUpError::Moved.into()));
        }
        let changes = news.codes.into_iter().flatten().zip(news.versions.into_iter().flatten());
        Ok(ChangePage {
            changes: changes.map(|(code, version)| Change { code, version, edits: Vec::new() }).collect(),
            bookmark: Bookmark { transaction: news.transaction, ..Bookmark::default() },
            has_more: false,
        })
    }

    async fn add_clicks(&self, batch: &Batch, day: NaiveDate) -> Result<()> {
        clicks::add(&self.0, batch, day).await
    }

    async fn click_totals(&self, keys: &[String]) -> Result<HashMap<String, i64>> {
        clicks::totals(&self.0, keys).await
    }

    async fn clicks(&self, key: &str, days_after: NaiveDate) -> Result<Clicks> {
        clicks::of(&self.0, key, days_after).await
    }
}

/// Drops the changes that no cached copy can be older than, and what is known of batches and feeds that have long ended.
pub async fn sweep_up(db: &PgPool) -> Result<()> {
    sqlx::query!(
        "with changes as (delete from link_change where at < now() - make_interval(secs => $1)),
              batches as (delete from link_click_batch where applied_at < now() - interval '1 hour')
         delete from link_feed where read_at < now() - interval '60 days'",
        COPIES_GONE_AFTER.as_secs_f64()
    )
    .execute(db)
    .await?;
    Ok(())
}
