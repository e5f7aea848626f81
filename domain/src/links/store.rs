//! The code-to-target reads and writes. Each goes by `code` alone, so another store could take this
//! module's place.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, types::Json};

use super::{Link, Status, hosts};
use crate::Result;

/// All that following a link needs. This is what the caches hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redirect {
    pub version: i64,
    pub target: String,
    pub status: Status,
    pub permanent: bool,
    pub forward_query: bool,
    pub expires_at: Option<DateTime<Utc>>,
}

impl Redirect {
    pub fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|end| end <= Utc::now())
    }

    /// The visitor's query goes after the target's own, and before its fragment.
    pub fn location(&self, visitors_query: Option<&str>) -> String {
        let Some(query) = visitors_query.filter(|query| self.forward_query && !query.is_empty()) else {
            return self.target.clone();
        };
        let (head, fragment) = self.target.split_at(self.target.find('#').unwrap_or(self.target.len()));
        let joint = match head.split_once('?') {
            None => "?",
            Some((_, "")) => "",
            Some(_) => "&",
        };
        format!("{head}{joint}{query}{fragment}")
    }
}

pub(super) async fn read(db: impl PgExecutor<'_>, code: &str) -> sqlx::Result<Option<Redirect>> {
    sqlx::query_as!(
        Redirect,
        "select version, target, status, permanent, forward_query, expires_at from link where code = $1",
        code,
    )
    .fetch_optional(db)
    .await
}

/// Claims each link's code unless it is taken, and returns those that it got.
pub(super) async fn insert(tx: &mut PgConnection, links: &[Link]) -> Result<HashSet<String>> {
    let rows = links.iter().map(|link| {
        serde_json::json!({
            "code": link.code.key(), "spelling": link.code.to_string(), "version": link.version,
            "target": link.target.as_str(), "host_key": hosts::key(link.target.host()), "status": link.status,
            "permanent": link.permanent, "forward_query": link.forward_query, "expires_at": link.expires_at,
            "owner_id": link.owner, "title": link.title, "tags": link.tags,
            "imported_clicks": link.clicks, "created_at": link.created_at,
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
             expires_at = $8, title = $9, tags = $10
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
    )
    .execute(&mut *tx)
    .await?;
    announce(tx, link).await
}

/// Tells every app to distrust what it has cached for this code.
pub(super) async fn announce(tx: &mut PgConnection, link: &Link) -> Result<()> {
    sqlx::query!("insert into link_change (code, version) values ($1, $2)", link.code.key(), link.version)
        .execute(tx)
        .await?;
    Ok(())
}

/// Marks links as malicious, and announces that.
pub(super) async fn condemn(tx: &mut PgConnection, codes: &[String]) -> Result<()> {
    sqlx::query!(
        "with condemned as (
             update link set status = 'malicious', version = version + 1
             where code in (select code from link where code = any($1) order by code for no key update)
             returning code, version)
         insert into link_change (code, version) select * from condemned",
        codes,
    )
    .execute(tx)
    .await?;
    Ok(())
}
