//! Adding to the deny list, in two steps: an admin first reads how many links the new entries stop.

use std::{
    collections::{BTreeSet, HashSet},
    time::{Duration, Instant},
};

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
    Addresses, BATCH, Links, Status, host_key, hosts,
    hosts::{Hosts, List},
    screening,
};

/// A list can name a million hosts, and a host can have as many links.
const TIME_TO_COUNT: Duration = Duration::from_secs(10);

/// What denying some hosts would do.
#[derive(Debug)]
pub struct Draft {
    pub id: Uuid,
    /// The first few, and how many more there are.
    pub hosts: Value,
    /// The links that work now and would stop.
    pub links: usize,
    /// There was no time to count them all.
    pub is_partial: bool,
    /// The codes of the first few of them.
    pub codes: Vec<String>,
}

/// Replaces the actor's draft. Changes no list and no link.
pub async fn draft(db: &PgPool, ours: &Addresses, actor: Actor, hosts: &Hosts) -> Result<()> {
    actor.require(Role::Admin)?;
    for own in [&ours.site, &ours.links].map(|url| url.host_str().unwrap_or_default()) {
        let own_key = host_key::of(own);
        if let Some(key) = hosts.keys.lines().find(|key| own_key.starts_with(key)) {
            return Err(Error::invalid("hosts", msg!("own-host-denied", host = host_key::to_host(key), own)));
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
pub async fn review(links: &Links, actor: Actor) -> Result<Option<Draft>> {
    actor.require(Role::Admin)?;
    let draft =
        sqlx::query!("select id, host_keys from host_draft where account_id = $1 and host_keys <> ''", actor.id.0);
    let Some(draft) = draft.fetch_optional(&links.db).await? else { return Ok(None) };
    let keys = Vec::from_iter(draft.host_keys.lines());
    let first = messages::some_of(keys.iter().take(messages::A_FEW).map(|key| host_key::to_host(key)));
    let hosts = messages::and_more(first, keys.len().saturating_sub(messages::A_FEW));
    let (stopped, is_partial) = working_links_under(links, &keys).await?;
    let codes = stopped.iter().take(messages::A_FEW).cloned().collect();
    Ok(Some(Draft { id: draft.id, hosts, links: stopped.len(), is_partial, codes }))
}

/// Their spellings, and whether time ran out.
async fn working_links_under(links: &Links, mut keys: &[&str]) -> Result<(BTreeSet<String>, bool)> {
    let (began, mut found, mut after) = (Instant::now(), BTreeSet::new(), String::new());
    while !keys.is_empty() && began.elapsed() < TIME_TO_COUNT {
        let rules = Vec::from_iter(keys.iter().take(BATCH).map(|key| (key.to_string(), std::mem::take(&mut after))));
        let covered = links.stores.current().await?.under_hosts(&rules, BATCH).await?;
        let claims = HashSet::<_>::from_iter(covered.iter().map(|link| keys[link.host]));
        for link in links.load(&screening::keys_in(&covered)).await? {
            let is_covered = hosts::covering_keys(&link.target).iter().any(|key| claims.contains(key.as_str()));
            if is_covered && link.status == Status::Active && !link.redirect().has_expired() {
                found.insert(link.code.to_string());
            }
        }
        (keys, after) = match covered.get(BATCH - 1) {
            Some(last) => (&keys[last.host..], last.place.clone()),
            None => (&keys[rules.len()..], String::new()),
        };
    }
    Ok((found, !keys.is_empty()))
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
