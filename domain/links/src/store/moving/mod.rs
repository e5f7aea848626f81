//! Moving a running site's links from PostgreSQL to Cassandra.
//!
//! Triggers note every link that changes from the start. All links are copied, and then compared. What has changed is
//! copied again until little is left, and the rest while writes wait. From then on PostgreSQL refuses them, and each
//! process that knows of Cassandra goes there. A move that is cut short goes on where it was.

use base::Result;
use serde::de::IgnoredAny;
use sqlx::{Connection, PgConnection, PgPool};

use super::{
    Change, Request, SetUpError,
    cassandra::{Address, Cassandra, LinkBatch},
    postgres::rows,
};

const BATCH: usize = 1_000;

/// Advisory locks, each held for as long as a connection of its own lasts.
const PREPARING: i64 = 0x6c69_6e6b_7301;
const MOVING: i64 = 0x6c69_6e6b_7302;

/// With how many links that stage has been through in this run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Copying(usize),
    Comparing(usize),
    CatchingUp(usize),
}

pub async fn has_finished(db: &PgPool) -> Result<bool> {
    Ok(sqlx::query_scalar!("select finished_at from link_move").fetch_one(db).await?.is_some())
}

/// PostgreSQL's estimate, which takes no time.
pub async fn about_how_many(db: &PgPool) -> Result<usize> {
    let estimate = sqlx::query_scalar!(r#"select reltuples as "links!" from pg_class where oid = 'link'::regclass"#);
    Ok(estimate.fetch_one(db).await? as usize)
}

/// Makes the keyspace, and finishes a move that has nothing to copy.
pub async fn prepare(db: &PgPool, address: &Address) -> Result<Cassandra, SetUpError> {
    let mut alone = db.acquire().await?.detach();
    sqlx::query!("select from pg_advisory_lock($1)", PREPARING).execute(&mut alone).await?;
    let site = sqlx::query!(
        r#"select code_key, finished_at, exists (select from link) as "has_links!" from link_policy, link_move"#
    );
    let site = site.fetch_one(&mut alone).await?;
    let cassandra = Cassandra::prepare(address, &site.code_key, site.finished_at.is_some()).await?;
    if site.finished_at.is_none() && cassandra.terms::<IgnoredAny>().await?.is_some() {
        // The database has been restored from before the move, and its links are out of date.
        sqlx::raw_sql(include_str!("finish.sql")).execute(&mut alone).await?;
    } else if site.finished_at.is_none() && !site.has_links {
        run(db, &cassandra, |_| ()).await?;
    }
    alone.close().await?;
    Ok(cassandra)
}

pub async fn run(db: &PgPool, to: &Cassandra, mut tell: impl FnMut(Progress)) -> Result<(), SetUpError> {
    let mut own = alone_in_moving(db).await?;
    if !has_finished(db).await? {
        sqlx::raw_sql(include_str!("watch.sql")).execute(&mut own).await?;
        copy_all(&mut own, to, &mut tell).await?;
        compare_all(&mut own, to, &mut tell).await?;
        catch_up_and_finish(&mut own, to, &mut tell).await?;
    }
    Ok(own.close().await?)
}

/// Gives up a move that has not finished, and returns false for one that has.
pub async fn cancel(db: &PgPool) -> Result<bool, SetUpError> {
    let (mut own, is_open) = (alone_in_moving(db).await?, !has_finished(db).await?);
    if is_open {
        sqlx::raw_sql(include_str!("cancel.sql")).execute(&mut own).await?;
    }
    own.close().await?;
    Ok(is_open)
}

async fn alone_in_moving(db: &PgPool) -> Result<PgConnection, SetUpError> {
    let mut own = db.acquire().await?.detach();
    sqlx::raw_sql("set statement_timeout = 0").execute(&mut own).await?;
    let lock = sqlx::query_scalar!(r#"select pg_try_advisory_lock($1) as "is_ours!""#, MOVING);
    if lock.fetch_one(&mut own).await? { Ok(own) } else { Err(SetUpError::MoveIsRunning) }
}

async fn copy_all(db: &mut PgConnection, to: &Cassandra, tell: &mut impl FnMut(Progress)) -> Result<()> {
    let state = sqlx::query!("select copied_to, is_copied from link_move").fetch_one(&mut *db).await?;
    if state.is_copied {
        return Ok(());
    }
    let (mut keys, mut count) = (keys_after(db, &state.copied_to).await?, 0);
    while let Some(last) = keys.last() {
        to.copy_in(&batch(db, &keys).await?).await?;
        sqlx::query!("update link_move set copied_to = $1", last).execute(&mut *db).await?;
        count += keys.len();
        tell(Progress::Copying(count));
        keys = keys_after(db, last).await?;
    }
    sqlx::query!(
        "with copied as (update link_move set is_copied = true)
         insert into link_to_move (code, caller, key) select code, caller, key from link_request where code is not null"
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A link that differs has most likely just been changed, so it is only noted here.
async fn compare_all(db: &mut PgConnection, to: &Cassandra, tell: &mut impl FnMut(Progress)) -> Result<()> {
    let (mut keys, mut count) = (keys_after(db, "").await?, 0);
    while let Some(last) = keys.last() {
        let differing = to.differences(&batch(db, &keys).await?).await?;
        sqlx::query!("insert into link_to_move (code) select unnest($1::text[])", &differing).execute(&mut *db).await?;
        count += keys.len();
        tell(Progress::Comparing(count));
        keys = keys_after(db, last).await?;
    }
    Ok(())
}

async fn catch_up_and_finish(
    db: &mut PgConnection,
    to: &Cassandra,
    tell: &mut impl FnMut(Progress),
) -> Result<(), SetUpError> {
    let mut count = 0;
    loop {
        let copied = copy_changed(db, to).await?;
        count += copied;
        tell(Progress::CatchingUp(count));
        if copied < BATCH {
            break;
        }
    }
    // Reads go on. The order is that in which a sweep and a write take them.
    let locks = "begin; lock table host_rule, link_request, link, link_click in exclusive mode";
    let mut tx = db.begin_with(locks).await?;
    while copy_changed(&mut tx, to).await? > 0 {}
    // The caches can still hold copies from before these.
    let changes = sqlx::query!(r#"select code, max(version) as "version!" from link_change group by code"#);
    let changes = changes.map(|row| Change { code: row.code, version: row.version, edits: Vec::new() });
    let mut changes = changes.fetch_all(&mut *tx).await?;
    while !changes.is_empty() {
        to.announce(changes.split_off(changes.len().saturating_sub(10 * BATCH))).await?;
    }
    sqlx::raw_sql(include_str!("finish.sql")).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// Returns how many notes it has dealt with. A change that it does not see has a note that it did not see.
async fn copy_changed(db: &mut PgConnection, to: &Cassandra) -> Result<usize, SetUpError> {
    let notes = sqlx::query!(
        r#"select id as "id!", note.code as "code!", caller, key, fingerprint as "fingerprint?"
           from (select * from link_to_move order by id limit $1) as note left join link_request using (caller, key)"#,
        BATCH as i64
    );
    let notes = notes.fetch_all(&mut *db).await?;
    let (ids, keys): (Vec<_>, Vec<_>) = notes.iter().map(|note| (note.id, note.code.clone())).unzip();
    let mut batch = batch(db, &keys).await?;
    let requests = notes.into_iter().filter_map(|note| {
        Some((Request { caller: note.caller?, key: note.key?, fingerprint: note.fingerprint? }, note.code))
    });
    batch.requests = requests.collect();
    to.copy_in(&batch).await?;
    if let Some(key) = to.differences(&batch).await?.pop() {
        return Err(SetUpError::CopyDiffers(key));
    }
    sqlx::query!("delete from link_to_move where id = any($1)", &ids).execute(db).await?;
    Ok(ids.len())
}

async fn keys_after(db: &mut PgConnection, key: &str) -> Result<Vec<String>> {
    let keys = sqlx::query_scalar!("select code from link where code > $1 order by code limit $2", key, BATCH as i64);
    Ok(keys.fetch_all(db).await?)
}

async fn batch(db: &mut PgConnection, keys: &[String]) -> Result<LinkBatch> {
    let clicks = sqlx::query!("select code, device, day, referrer, clicks from link_click where code = any($1)", keys);
    let clicks =
        clicks.map(|row| (row.code, row.device, row.day, row.referrer, row.clicks)).fetch_all(&mut *db).await?;
    Ok(LinkBatch { clicks, ..LinkBatch::of(rows::load(db, keys).await?) })
}
