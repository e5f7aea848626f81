//! The allow and deny lists. An entry covers its host and every subdomain. Deny wins, and an allow
//! list that is not empty admits only what it covers.

use std::collections::HashSet;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    database,
    messages::{self, Message},
    msg,
    outbox::Job,
    paging, text,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

pub use crate::blocklist::Hosts;
use crate::{Addresses, Links, Target, blocklist, host_key, search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(type_name = "host_list", rename_all = "snake_case")]
pub enum List {
    Allow,
    Deny,
}

impl List {
    pub fn label(self) -> Message {
        match self {
            Self::Allow => msg!("allow-list"),
            Self::Deny => msg!("deny-list"),
        }
    }
}

/// Returns how many were new.
pub async fn allow(db: &PgPool, actor: Actor, hosts: &Hosts) -> Result<i64> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let added = add(&mut tx, actor, List::Allow, &hosts.keys).await?;
    tx.commit().await?;
    Ok(added)
}

/// `keys` has one a line. Returns how many were new.
pub(super) async fn add(tx: &mut PgConnection, actor: Actor, list: List, keys: &str) -> Result<i64> {
    let added = sqlx::query!(
        r#"with added as (insert into host_rule (list, host_key, swept)
                          select $1, key, $3 from string_to_table($2, E'\n') as key order by key
                          on conflict do nothing returning host_key)
           select count(*) as "count!", array(select host_key from added limit $4) as "first!" from added"#,
        list,
        keys,
        list == List::Allow,
        messages::A_FEW as i64,
    )
    .fetch_one(&mut *tx)
    .await?;
    if added.count > 0 {
        let first = messages::some_of(added.first.iter().map(|key| host_key::to_host(key)));
        audit::Entry::new(Action::AddedHosts, Uuid::nil(), list.label())
            .with(Field::Hosts, messages::and_more(first, added.count as usize - added.first.len()))
            .record(tx, actor)
            .await?;
    }
    Ok(added.count)
}

#[derive(Debug, PartialEq)]
pub struct Removed {
    pub links_brought_back: usize,
    /// The worker goes on with the rest.
    pub has_more: bool,
}

/// The links that a deny entry stopped get back the status that they had. None if the host was not on the list.
pub async fn remove(links: &Links, actor: Actor, list: List, host: &str) -> Result<Option<Removed>> {
    actor.require(Role::Admin)?;
    let (mut tx, host) = (links.db.begin().await?, text::one_line(host));
    // After any sweep, which could otherwise stop a link once the others have been brought back.
    sqlx::query!("lock table host_rule in share row exclusive mode").execute(&mut *tx).await?;
    let removed = sqlx::query!("delete from host_rule where list = $1 and host_key = $2", list, host_key::of(&host))
        .execute(&mut *tx)
        .await?;
    if removed.rows_affected() == 0 {
        return Ok(None);
    }
    let entry = audit::Entry::new(Action::RemovedHost, Uuid::nil(), list.label()).change(Field::Host, &host, "");
    entry.record(&mut tx, actor).await?;
    if list == List::Allow {
        tx.commit().await?;
        return Ok(Some(Removed { links_brought_back: 0, has_more: false }));
    }
    Job::ReprieveLinks { host_key: host_key::of(&host), after: String::new(), request: Uuid::now_v7() }
        .enqueue(&mut tx)
        .await?;
    tx.commit().await?;
    // The job's first step, so that the admin sees its effect.
    let (links_brought_back, rest) =
        links.reprieve_some(&host_key::of(&host), "").await.unwrap_or((0, Some(String::new())));
    Ok(Some(Removed { links_brought_back, has_more: rest.is_some() }))
}

/// The first hosts of a list that have the words of `query` in them, and how many do.
pub async fn find(db: &PgPool, actor: Actor, list: List, query: &str) -> Result<(Vec<String>, i64)> {
    actor.require(Role::Admin)?;
    let query = text::one_line(query);
    let mut tx = database::begin_search(db).await?;
    let rows = sqlx::query!(
        r#"select host_key, count(*) over () as "total!" from host_rule
           where list = $1 and (reverse(host_key) ~ all(search_expressions($2))
                                or reverse(host_key) ~ all(search_expressions($3)))
           order by reverse(host_key) limit $4"#,
        list,
        query,
        // As it is stored, for a whole address that was pasted or a name in another script.
        blocklist::host(&query).or_else(|| blocklist::host_in_address(&query)).or_else(|| search::in_punycode(&query)),
        paging::PAGE_SIZE as i64,
    )
    .fetch_all(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok((rows.iter().map(|row| host_key::to_host(&row.host_key)).collect(), rows.first().map_or(0, |row| row.total)))
}

impl Links {
    pub(super) async fn rules_for(&self, targets: &[&Target]) -> Result<Rules> {
        let Some((terms, cassandra)) = self.terms_in_place_of_database().zip(self.stores.moved_to()) else {
            return Rules::covering(&mut *self.db.acquire().await?, targets).await;
        };
        let entries = cassandra.host_rules(terms.site, &all_covering_keys(targets)).await?;
        let (denied, allowed): (Vec<_>, Vec<_>) = entries.into_iter().partition(|(is_denied, _)| *is_denied);
        let keys = |entries: Vec<(_, String)>| entries.into_iter().map(|(_, key)| key).collect();
        Ok(Rules { allowed: terms.has_allow_list.then(|| keys(allowed)), denied: keys(denied) })
    }
}

/// The entries that bear on some targets.
pub(super) struct Rules {
    allowed: Option<HashSet<String>>,
    denied: HashSet<String>,
}

impl Rules {
    pub async fn covering(tx: &mut PgConnection, targets: &[&Target]) -> Result<Self> {
        let row = sqlx::query!(
            r#"select exists (select from host_rule where list = 'allow') as "restricted!",
                      array(select host_key from host_rule where list = 'allow' and host_key = any($1)) as "allowed!",
                      array(select host_key from host_rule where list = 'deny' and host_key = any($1)) as "denied!""#,
            &all_covering_keys(targets),
        )
        .fetch_one(tx)
        .await?;
        Ok(Self {
            allowed: row.restricted.then(|| row.allowed.into_iter().collect()),
            denied: row.denied.into_iter().collect(),
        })
    }

    pub fn denies(&self, target: &Target) -> bool {
        covering_keys(target).iter().any(|key| self.denied.contains(key))
    }

    /// The site's own pages need no place on the allow list.
    pub fn check(&self, ours: &Addresses, target: &Target) -> Result<()> {
        let is_listed = |allowed: &HashSet<_>| covering_keys(target).iter().any(|key| allowed.contains(key));
        if self.denies(target) || !(self.allowed.as_ref().is_none_or(is_listed) || ours.is_ours(target.url())) {
            return Err(Error::invalid("url", msg!("host-not-allowed", host = target.host())));
        }
        Ok(())
    }
}

fn all_covering_keys(targets: &[&Target]) -> Vec<String> {
    Vec::from_iter(HashSet::<_>::from_iter(targets.iter().copied().flat_map(covering_keys)))
}

/// The keys of the target's host and of each domain above it, as far as an entry could be that long.
pub(super) fn covering_keys(target: &Target) -> Vec<String> {
    let key = host_key::of(target.host());
    key.match_indices('.').take_while(|(end, _)| *end <= 253).map(|(end, _)| key[..=end].to_owned()).collect()
}
