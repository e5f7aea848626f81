//! Adding to the deny list, in two steps: an admin first reads how many links the new entries stop.

use base::{
    Error, Result,
    actor::{Actor, Role},
    messages::{self, Value},
    msg,
    outbox::Job,
};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    Addresses, hosts,
    hosts::{Hosts, List},
};

/// What denying some hosts would do.
#[derive(Debug)]
pub struct Draft {
    pub id: Uuid,
    /// The first few, and how many more there are.
    pub hosts: Value,
    /// The links that work now and would stop.
    pub links: i64,
    /// The codes of the first few of them.
    pub codes: Vec<String>,
}

/// Replaces the actor's draft. Changes no list and no link.
pub async fn draft(db: &PgPool, ours: &Addresses, actor: Actor, hosts: &Hosts) -> Result<()> {
    actor.require(Role::Admin)?;
    for own in [&ours.site, &ours.links].map(|url| url.host_str().unwrap_or_default()) {
        let own_key = hosts::key(own);
        if let Some(key) = hosts.keys.lines().find(|key| own_key.starts_with(key)) {
            return Err(Error::invalid("hosts", msg!("own-host-denied", host = hosts::host_of(key), own)));
        }
    }
    sqlx::query!(
        "insert into host_draft (account_id, id, host_keys) values ($1, $2, $3)
         on conflict (account_id) do update set id = excluded.id, host_keys = excluded.host_keys",
        actor.id.0,
        Uuid::now_v7(),
        hosts.keys,
    )
    .execute(db)
    .await?;

    Ok(())
}

/// None unless the actor has a draft that is not yet confirmed.
pub async fn review(db: &PgPool, actor: Actor) -> Result<Option<Draft>> {
    actor.require(Role::Admin)?;
    let row = sqlx::query!(
        r#"with stopped as (
               select distinct spelling
               from host_draft, string_to_table(host_keys, E'\n') as rule,
                    lateral (select spelling from link
                             where host_key >= rule and host_key < left(rule, -1) || '/' and status = 'active'
                               and (expires_at is null or expires_at > now()) offset 0) as covered
               where account_id = $1)
           select id, (select count(*) from stopped) as "links!",
                  array(select spelling from stopped order by 1 limit $2) as "codes!",
                  (select count(*) from string_to_table(host_keys, E'\n')) as "hosts!",
                  array(select string_to_table(host_keys, E'\n') limit $2) as "first!"
           from host_draft where account_id = $1 and host_keys <> ''"#,
        actor.id.0,
        messages::A_FEW as i64,
    );
    Ok(row.fetch_optional(db).await?.map(|row| {
        let first = messages::some_of(row.first.iter().map(|key| hosts::host_of(key)));
        let hosts = messages::and_more(first, row.hosts as usize - row.first.len());
        Draft { id: row.id, hosts, links: row.links, codes: row.codes }
    }))
}

/// Returns how many hosts were new. The links that lead to them are stopped in the background.
pub async fn confirm(db: &PgPool, actor: Actor, draft: Uuid) -> Result<i64> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let keys = sqlx::query_scalar!(
        "select host_keys from host_draft where account_id = $1 and id = $2 for update",
        actor.id.0,
        draft
    )
    .fetch_optional(&mut *tx)
    .await?
    .ok_or_else(|| Error::Stale(msg!("host-draft-replaced")))?;
    // Emptied and not deleted, so that a double click does no harm.
    sqlx::query!("update host_draft set host_keys = '' where account_id = $1", actor.id.0).execute(&mut *tx).await?;
    let added = hosts::add(&mut tx, actor, List::Deny, &keys).await?;
    if added > 0 {
        Job::SweepDeniedHosts { request: Uuid::now_v7() }.enqueue(&mut tx).await?;
    }
    tx.commit().await?;
    Ok(added)
}
