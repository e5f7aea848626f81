//! The allow and deny lists. An entry covers its host and every subdomain. Deny wins, and an allow
//! list that is not empty admits only what it covers.

use std::collections::{BTreeSet, HashSet};

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

pub use super::blocklist::read;
use super::{Addresses, Target};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    outbox::Job,
    paging, text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "host_list", rename_all = "snake_case")]
pub enum List {
    Allow,
    Deny,
}

/// "example.com" as "moc.elpmaxe.". Each subdomain's key starts with it.
pub(super) fn key(host: &str) -> String {
    host.trim_end_matches('.').chars().rev().chain(['.']).collect()
}

fn host_of(key: &str) -> String {
    key.chars().rev().skip(1).collect()
}

/// Returns how many were new. Existing links to a newly denied host are disabled in the background.
pub async fn add(db: &PgPool, actor: Actor, list: List, hosts: &BTreeSet<String>) -> Result<u64> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let added = sqlx::query!(
        "insert into host_rule (list, host_key, swept) select $1, unnest($2::text[]), $3 on conflict do nothing",
        list,
        &hosts.iter().map(|host| key(host)).collect::<Vec<_>>(),
        list == List::Allow,
    )
    .execute(&mut *tx)
    .await?
    .rows_affected();
    if added > 0 {
        if list == List::Deny {
            Job::SweepDeniedHosts { request: Uuid::now_v7() }.enqueue(&mut tx).await?;
        }
        audit::Entry::new("Added hosts", Uuid::nil(), format!("{list:?} list"))
            .with("Hosts", text::some_of(hosts))
            .record(&mut tx, actor)
            .await?;
    }
    tx.commit().await?;
    Ok(added)
}

/// Links that the entry disabled stay so, until staff enable them.
pub async fn remove(db: &PgPool, actor: Actor, list: List, host: &str) -> Result<()> {
    actor.require(Role::Admin)?;
    let (mut tx, host) = (db.begin().await?, text::one_line(host));
    let removed = sqlx::query!("delete from host_rule where list = $1 and host_key = $2", list, key(&host))
        .execute(&mut *tx)
        .await?;
    if removed.rows_affected() > 0 {
        audit::Entry::new("Removed a host", Uuid::nil(), format!("{list:?} list"))
            .change("Host", host, "")
            .record(&mut tx, actor)
            .await?;
    }
    Ok(tx.commit().await?)
}

/// The first hosts of a list that have `query` in them, and how many do.
pub async fn find(db: &PgPool, actor: Actor, list: List, query: &str) -> Result<(Vec<String>, i64)> {
    actor.require(Role::Admin)?;
    let rows = sqlx::query!(
        r#"select host_key, count(*) over () as "total!" from host_rule
           where list = $1 and strpos(host_key, reverse(lower($2))) > 0 order by reverse(host_key) limit $3"#,
        list,
        text::one_line(query),
        paging::PAGE_SIZE as i64,
    )
    .fetch_all(db)
    .await?;
    Ok((rows.iter().map(|row| host_of(&row.host_key)).collect(), rows.first().map_or(0, |row| row.total)))
}

pub(super) async fn require_allowed(tx: &mut PgConnection, ours: &Addresses, target: &Target) -> Result<()> {
    Rules::covering(tx, [target]).await?.check(ours, target)
}

/// The entries that bear on some targets.
pub(super) struct Rules {
    allowed: Option<HashSet<String>>,
    denied: HashSet<String>,
}

impl Rules {
    pub async fn covering<'a>(tx: &mut PgConnection, targets: impl IntoIterator<Item = &'a Target>) -> Result<Self> {
        let keys: HashSet<_> = targets.into_iter().flat_map(covering_keys).collect();
        let row = sqlx::query!(
            r#"select exists (select from host_rule where list = 'allow') as "restricted!",
                      array(select host_key from host_rule where list = 'allow' and host_key = any($1)) as "allowed!",
                      array(select host_key from host_rule where list = 'deny' and host_key = any($1)) as "denied!""#,
            &keys.into_iter().collect::<Vec<_>>(),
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
            return Err(Error::invalid("url", format!("This site does not make links to {}.", target.host())));
        }
        Ok(())
    }
}

/// The keys of the target's host and of each domain above it, as far as an entry could be that long.
fn covering_keys(target: &Target) -> Vec<String> {
    let key = key(target.host());
    key.match_indices('.').take_while(|(end, _)| *end <= 253).map(|(end, _)| key[..=end].to_owned()).collect()
}
