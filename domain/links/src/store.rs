//! The code-to-target reads and writes. Each goes by `code` alone, so another store could take this
//! module's place.

use std::collections::HashSet;

use base::Result;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, types::Json};

use crate::{Code, Link, Status, edge, hosts, target};

/// All that following a link needs. This is what the caches hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redirect {
    pub version: i64,
    pub target: String,
    pub status: Status,
    pub permanent: bool,
    pub forward_query: bool,
    pub expires_at: Option<DateTime<Utc>>,
    /// Only if it has twins, to which another spelling may belong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    /// It has a password or a cap, so only [`crate::gate`] may give its target away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_gate: bool,
}

impl Redirect {
    pub fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|end| end <= Utc::now())
    }

    pub fn location(&self, visitors_query: Option<&str>) -> String {
        target::location(&self.target, visitors_query.filter(|_| self.forward_query))
    }
}

pub(super) async fn read(db: impl PgExecutor<'_>, code: &str) -> sqlx::Result<Option<Redirect>> {
    sqlx::query_as!(
        Redirect,
        r#"select version, target, status, permanent, forward_query, expires_at,
                  case when has_twins then spelling end as spelling,
                  password_hash is not null or max_visits is not null as "has_gate!"
           from link where code = $1"#,
        code,
    )
    .fetch_optional(db)
    .await
}

/// The twin that has this very spelling, or else the code as it is.
pub(super) async fn identify(db: impl PgExecutor<'_>, code: &Code) -> Result<Code> {
    let twin = code.as_twin();
    let exists = sqlx::query_scalar!(r#"select exists (select from link where code = $1) as "exists!""#, twin.key());
    Ok(if exists.fetch_one(db).await? { twin } else { code.clone() })
}

/// Marks the links that hold the folded forms of new twins, and announces both.
pub(super) async fn introduce_twins(tx: &mut PgConnection, twins: &[String]) -> Result<()> {
    sqlx::query!(
        "with marked as (
             update link set has_twins = true, version = version + 1
             where code in (select code from link
                            where code = any(array(select split_part(twin, ':', 1) from unnest($1::text[]) as twin))
                              and has_twins is null
                            order by code for no key update)
             returning code, version)
         insert into link_change (code, version) select * from marked union all select unnest($1), 1",
        twins,
    )
    .execute(&mut *tx)
    .await?;
    edge::queue_purge(tx, twins).await
}

/// Claims each link's code unless it is taken, and returns those that it got.
pub(super) async fn insert(tx: &mut PgConnection, links: &[Link]) -> Result<HashSet<String>> {
    let rows = links.iter().map(|link| {
        serde_json::json!({
            "code": link.code.key(), "spelling": link.code.to_string(), "version": link.version,
            "target": link.target.as_str(), "host_key": hosts::key(link.target.host()), "status": link.status,
            "permanent": link.permanent, "forward_query": link.forward_query, "expires_at": link.expires_at,
            "owner_id": link.owner, "title": link.title, "tags": link.tags,
            "imported_clicks": link.clicks, "created_at": link.created_at, "site_query": link.site_query,
            "password_hash": link.password_hash, "max_visits": link.max_visits, "visits_used": link.visits_used,
        })
    });
    let claimed = sqlx::query_scalar!(
        "insert into link select * from jsonb_populate_recordset(null::link, $1) order by code
         on conflict do nothing returning code",
        Json(rows.collect::<Vec<_>>()) as _,
    )
    .fetch_all(tx)
    .await?;
    Ok(claimed.into_iter().collect())
}

/// Writes a locked link at its new version, and announces that.
pub(super) async fn update(tx: &mut PgConnection, link: &Link) -> Result<()> {
    sqlx::query!(
        "update link
         set version = $2, target = $3, host_key = $4, status = $5, permanent = $6, forward_query = $7,
             expires_at = $8, title = $9, tags = $10, disabled_by_staff = $11, status_before_denial = $12,
             password_hash = $13, max_visits = $14, visits_used = $15
         where code = $1",
        link.code.key(),
        link.version,
        link.target.as_str(),
        hosts::key(link.target.host()),
        link.status,
        link.permanent,
        link.forward_query,
        link.expires_at,
        link.title,
        &link.tags,
        link.disabled_by_staff,
        link.status_before_denial as _,
        link.password_hash,
        link.max_visits,
        link.visits_used,
    )
    .execute(&mut *tx)
    .await?;
    announce(tx, link).await?;
    edge::queue_purge(tx, &[link.code.key().to_owned()]).await
}

/// Tells every app to distrust what it has cached for this code.
pub(super) async fn announce(tx: &mut PgConnection, link: &Link) -> Result<()> {
    sqlx::query!("insert into link_change (code, version) values ($1, $2)", link.code.key(), link.version)
        .execute(tx)
        .await?;
    Ok(())
}

/// Switches the links off for the site, and announces that. One that a deny entry has stopped will come back disabled.
pub async fn disable(tx: &mut PgConnection, codes: &[String]) -> Result<()> {
    let disabled = sqlx::query_scalar!(
        "with disabled as (
             update link
             set status = case status when 'active' then 'disabled' else status end, version = version + 1,
                 status_before_denial = case when status = 'malicious' then 'disabled'::link_status end
             where code in (select code from link
                            where code = any($1)
                              and (status = 'active' or status = 'malicious' and status_before_denial = 'active')
                            order by code for no key update)
             returning code, version)
         insert into link_change (code, version) select * from disabled returning code",
        codes,
    )
    .fetch_all(&mut *tx)
    .await?;
    edge::queue_purge(tx, &disabled).await
}

/// Marks those of the links whose hosts are denied as malicious, and announces that.
pub(super) async fn condemn(tx: &mut PgConnection, codes: &[String]) -> Result<()> {
    let condemned = sqlx::query_scalar!(
        "with condemned as (
             update link set status = 'malicious', status_before_denial = status, version = version + 1
             where code in (select code from link
                            where code = any($1) and status <> 'malicious' and is_denied_host(host_key)
                            order by code for no key update)
             returning code, version)
         insert into link_change (code, version) select * from condemned returning code",
        codes,
    )
    .fetch_all(&mut *tx)
    .await?;
    edge::queue_purge(tx, &condemned).await
}

/// Marks the links as malicious for good, unless one has got another target meanwhile, and announces that. Returns
/// their spellings.
pub(super) async fn condemn_targets(
    tx: &mut PgConnection,
    codes: &[String],
    targets: &[String],
) -> Result<Vec<String>> {
    let condemned = sqlx::query!(
        "with condemned as (
             update link set status = 'malicious', status_before_denial = null, version = version + 1
             where code in (select code from link
                            where code = any($1) and target = any($2)
                              and (status <> 'malicious' or status_before_denial is not null)
                            order by code for no key update)
             returning code, version, spelling
         ), announced as (insert into link_change (code, version) select code, version from condemned)
         select code, spelling from condemned",
        codes,
        targets,
    );
    let (codes, spellings): (Vec<_>, _) =
        condemned.map(|row| (row.code, row.spelling)).fetch_all(&mut *tx).await?.into_iter().unzip();
    edge::queue_purge(tx, &codes).await?;
    Ok(spellings)
}

/// Gives the links under a host the status that they had before it was denied, unless another entry covers them.
/// Returns their number.
pub(super) async fn reprieve(tx: &mut PgConnection, host_key: &str) -> Result<u64> {
    let reprieved = sqlx::query!(
        "with reprieved as (
             update link set status = status_before_denial, status_before_denial = null, version = version + 1
             where code in (select code from link
                            where host_key >= $1 and host_key < left($1, -1) || '/' and status = 'malicious'
                              and status_before_denial is not null and not is_denied_host(host_key)
                            order by code for no key update)
             returning code, version)
         insert into link_change (code, version) select * from reprieved",
        host_key,
    );
    Ok(reprieved.execute(tx).await?.rows_affected())
}
