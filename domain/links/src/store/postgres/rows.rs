//! A link as a row of `link`.

use std::collections::HashSet;

use base::{Result, outbox, outbox::Job};
use serde_json::{Value, json};
use sqlx::{PgConnection, PgExecutor, PgPool, types::Json};
use uuid::Uuid;

use crate::{Code, Link, Status, Target, host_key, store::Claim};

/// The newest first.
pub async fn load(db: impl PgExecutor<'_>, keys: &[String]) -> Result<Vec<Link>> {
    let rows = sqlx::query!(
        "select code, spelling, target, status, permanent, forward_query, expires_at, version, owner_id, title, tags,
                created_at, has_twins, disabled_by_staff, status_before_denial, site_query,
                password_hash, max_visits, visits_used, imported_clicks
         from link where code = any($1) order by created_at desc, code desc",
        keys,
    );
    let links = rows.fetch_all(db).await?.into_iter().map(|row| {
        Ok(Link {
            code: Code::stored(row.code, row.spelling),
            has_twins: row.has_twins,
            target: Target::stored(&row.target)?,
            site_query: row.site_query,
            status: row.status,
            disabled_by_staff: row.disabled_by_staff && row.status != Status::Active,
            status_before_denial: row.status_before_denial.filter(|_| row.status == Status::Malicious),
            permanent: row.permanent,
            forward_query: row.forward_query,
            expires_at: row.expires_at,
            password_hash: row.password_hash,
            max_visits: row.max_visits,
            visits_used: row.visits_used.unwrap_or(0),
            version: row.version,
            edits: Vec::new(),
            owner: row.owner_id,
            title: row.title,
            tags: row.tags,
            imported_clicks: row.imported_clicks,
            clicks: 0,
            created_at: row.created_at,
        })
    });
    links.collect()
}

/// One link with all that goes with it, in one statement. Its key comes first, and waits for any other request with
/// that key to end.
pub async fn claim(db: &PgPool, Claim { link, is_alias, is_screened, request }: &Claim) -> sqlx::Result<()> {
    let screening = Job::ScreenLinks { codes: vec![link.code.key().to_owned()], request: Uuid::now_v7() };
    let request_id = outbox::request_id();
    let claim = sqlx::query!(
        "with keyed as (insert into link_request (caller, key, fingerprint, code)
                        select $3, $4, $5, $2 where $3::bytea is not null returning code),
              announced as (insert into link_change (code, version) select $2, 1 where $6),
              queued as (insert into job (key, payload, request_id) select $8, $9, $10 where $7)
         insert into link select * from jsonb_populate_recordset(null::link, $1) where $3 is null or exists (table keyed)",
        as_rows(&[link]) as _,
        link.code.key(),
        request.as_ref().map(|request| &request.caller),
        request.as_ref().map(|request| &request.key),
        request.as_ref().map(|request| &request.fingerprint),
        is_alias,
        is_screened,
        screening.key(),
        Json(&screening) as _,
        request_id.as_deref(),
    );
    claim.execute(db).await.map(drop)
}

/// Claims each link's code unless it is taken, and returns those that it got.
pub async fn insert(tx: &mut PgConnection, links: &[&Link]) -> Result<HashSet<String>> {
    let claimed = sqlx::query_scalar!(
        "insert into link select * from jsonb_populate_recordset(null::link, $1) order by code
         on conflict do nothing returning code",
        as_rows(links) as _,
    );
    Ok(claimed.fetch_all(tx).await?.into_iter().collect())
}

/// Writes and announces each link that is still at the version before, and returns those.
pub async fn update(tx: &mut PgConnection, links: &[&Link]) -> Result<HashSet<String>> {
    let written = sqlx::query_scalar!(
        "with written as (
             update link
             set version = new.version, target = new.target, host_key = new.host_key, status = new.status,
                 permanent = new.permanent, forward_query = new.forward_query, expires_at = new.expires_at,
                 title = new.title, tags = new.tags, owner_id = new.owner_id, has_twins = new.has_twins,
                 disabled_by_staff = new.disabled_by_staff, status_before_denial = new.status_before_denial,
                 password_hash = new.password_hash, max_visits = new.max_visits,
                 visits_used = case when new.max_visits is not null then link.visits_used end
             from jsonb_populate_recordset(null::link, $1) as new
             where link.code = new.code and link.version = new.version - 1
               and link.code = any(array(select code from link where code = any($2) order by code for no key update))
             returning link.code, link.version)
         insert into link_change (code, version) select * from written returning code",
        as_rows(links) as _,
        &Vec::from_iter(links.iter().map(|link| link.code.key().to_owned())),
    );
    Ok(written.fetch_all(tx).await?.into_iter().collect())
}

/// Someone may just have looked for these, and been cached a miss.
pub async fn announce_new(tx: &mut PgConnection, keys: &[String]) -> Result<()> {
    if !keys.is_empty() {
        sqlx::query!("insert into link_change (code, version) select unnest($1::text[]), 1", keys).execute(tx).await?;
    }
    Ok(())
}

fn as_rows(links: &[&Link]) -> Json<Vec<Value>> {
    let rows = links.iter().map(|link| {
        json!({
            "code": link.code.key(), "spelling": link.code.to_string(), "version": link.version,
            "target": link.target.as_str(), "host_key": host_key::of(link.target.host()), "status": link.status,
            "permanent": link.permanent, "forward_query": link.forward_query, "expires_at": link.expires_at,
            "owner_id": link.owner, "title": link.title, "tags": link.tags, "has_twins": link.has_twins,
            "disabled_by_staff": link.disabled_by_staff, "status_before_denial": link.status_before_denial,
            "imported_clicks": link.imported_clicks, "created_at": link.created_at, "site_query": link.site_query,
            "password_hash": link.password_hash, "max_visits": link.max_visits, "visits_used": link.visits_used,
        })
    });
    Json(rows.collect())
}
