//! The lists of all links, of each owner's and of each host's. Nothing is ever taken out of one, so each entry is
//! checked against its link.

use std::{collections::HashSet, sync::Arc, time::Duration};

use base::{Result, ids::AccountId, paging::Page};
use moka::future::Cache;

use super::{
    Cassandra, cql,
    cql::{Consistency, Cql, LocalQuorum},
    gatherer::Writer,
};
use crate::{
    Code, Link, host_key, link,
    store::{Covered, LinkStore, Query, Words, page},
};

const HOUR: i64 = 3_600_000_000;
/// Links that one page of a search looks at.
const MOST_SEARCHED: usize = 5_000;
const SEARCHED_AT_ONCE: usize = 500;

/// A link's creation in microseconds, and its key.
type Place = (i64, String);

#[derive(PartialEq, Eq, PartialOrd, Ord, scylla::SerializeRow)]
pub struct Listing {
    list: String,
    hour: i32,
    at: i64,
    code: String,
}

impl Listing {
    pub fn all_of(link: &Link) -> Vec<Self> {
        let lists = [None].into_iter().chain(link.owner.map(Some)).map(list_of_owner);
        lists.map(|list| Self::new(list, link)).chain(Self::by_host(link)).collect()
    }

    /// Under "example.co.jp" as well as "co.jp", so that denying the one does not go through the other.
    pub fn by_host(link: &Link) -> Vec<Self> {
        let key = host_key::of(link.target.host());
        let mut lists = vec![list_of_host(&key, 2), list_of_host(&key, 3)];
        lists.dedup();
        lists.into_iter().map(|list| Self::new(list, link)).collect()
    }

    fn new(list: String, link: &Link) -> Self {
        let at = link.created_at.timestamp_micros();
        Self { list, hour: hour_of(at), at, code: link.code.key().to_owned() }
    }
}

fn list_of_owner(owner: Option<AccountId>) -> String {
    owner.map_or_else(|| "all".to_owned(), |owner| format!("owner {owner}"))
}

/// Most of a domain's links are to its "www.", which so gets no list of its own.
fn list_of_host(key: &str, labels: usize) -> String {
    let labels = key.split_inclusive('.').take(labels).enumerate().filter(|&label| label != (2, "www."));
    format!("host {}", String::from_iter(labels.map(|(_, label)| label)))
}

fn hour_of(at: i64) -> i32 {
    at.div_euclid(HOUR).min(i32::MAX.into()) as i32
}

pub struct Lister {
    cql: Arc<Cql>,
    level: Consistency,
    known_hours: Cache<(String, i32), ()>,
}

impl Lister {
    pub fn new(cql: Arc<Cql>, level: Consistency) -> Self {
        Self {
            cql,
            level,
            known_hours: Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(60)).build(),
        }
    }
}

impl Writer for Lister {
    type Item = Listing;

    async fn write(&mut self, mut listings: Vec<Listing>) -> Result<()> {
        listings.sort_unstable();
        let mut hours = Vec::from_iter(listings.iter().map(|listing| (listing.list.clone(), listing.hour)));
        hours.dedup();
        hours.retain(|hour| !self.known_hours.contains_key(hour));
        let of_hours = cql::in_batches(&hours, |a, b| a.0 == b.0, |_| 0);
        let of_listings =
            cql::in_batches(&listings, |a, b| (&a.list, a.hour) == (&b.list, b.hour), |row| row.code.len());
        let listing = "insert into @listing (list, hour, at, code) values (:list, :hour, :at, :code)";
        futures::try_join!(
            self.cql.write_all("insert into @list_hour (list, hour) values (?, ?)", self.level, of_hours),
            self.cql.write_all(listing, self.level, of_listings),
        )?;
        for hour in hours {
            self.known_hours.insert(hour, ()).await;
        }
        Ok(())
    }
}

impl Cassandra {
    pub(super) async fn newest(&self, query: &Query) -> Result<Page<Link, Code>> {
        let mut after = None;
        if let Some(key) = &query.after {
            let Some(last) = self.link(key).await? else { return Ok(page(Vec::new(), query.most)) };
            after = Some((last.created_at.timestamp_micros(), key.clone()));
        }
        let is_a_search = query.words.is_some() || !query.tag.is_empty();
        let at_once = (query.most + 1).max(if is_a_search { SEARCHED_AT_ONCE } else { 0 });
        let (list, mut found, mut searched) = (list_of_owner(query.owner), Vec::new(), 0);
        loop {
            let places = self.places(&list, after, at_once).await?;
            let mut links = self.links_at(&places).await?;
            links.retain(|link| query.owner.is_none() || link.owner == query.owner);
            let last = links.last().map(|link| link.code.clone());
            links.retain(|link| query.tag.is_empty() || link.tags.contains(&query.tag));
            found.extend(matching(links, query.words.as_ref()).await?);
            searched += places.len();
            if found.len() > query.most || places.len() < at_once {
                return Ok(page(found, query.most));
            }
            if searched >= MOST_SEARCHED && last.is_some() {
                return Ok(Page { items: found, next: last });
            }
            after = places.last().cloned();
        }
    }

    pub(super) async fn listed_under(&self, hosts: &[(String, String)], most: usize) -> Result<Vec<Covered>> {
        let lists = Vec::from_iter(hosts.iter().map(|(key, _)| list_of_host(key, 3)));
        // Most hosts on a blocklist have no link, and that is found out for many at once.
        let looks = Vec::from_iter(lists.iter().map(|list| self.hours(list, i32::MAX)));
        let (hours, mut covered) = (cql::all(looks).await?, Vec::new());
        for (host, list) in lists.iter().enumerate() {
            if !hours[host].is_empty() && covered.len() < most {
                let after =
                    hosts[host].1.split_once(' ').and_then(|(at, code)| Some((at.parse().ok()?, code.to_owned())));
                let places = self.places(list, after, most - covered.len()).await?;
                covered.extend(places.into_iter().map(|(at, code)| Covered {
                    host,
                    place: format!("{at} {code}"),
                    code,
                }));
            }
        }
        Ok(covered)
    }

    /// The newest first.
    async fn places(&self, list: &str, after: Option<Place>, most: usize) -> Result<Vec<Place>> {
        let ((at, code), mut places) = (after.unwrap_or((i64::MAX, String::new())), Vec::new());
        let mut hours = self.hours(list, hour_of(at)).await?;
        while let Some(&(oldest,)) = hours.last() {
            for (hour,) in hours {
                let query = "select at, code from @listing where list = ? and hour = ? and (at, code) < (?, ?) limit ?";
                let values = (list, hour, at, &code, (most - places.len()) as i32);
                places.extend(self.cql.rows::<Place>(query, LocalQuorum, values).await?);
                if places.len() == most {
                    return Ok(places);
                }
            }
            hours = self.hours(list, oldest - 1).await?;
        }
        Ok(places)
    }

    async fn hours(&self, list: &str, latest: i32) -> Result<Vec<(i32,)>> {
        self.cql
            .rows("select hour from @list_hour where list = ? and hour <= ? limit 64", LocalQuorum, (list, latest))
            .await
    }

    /// In their order. A claim that lost has left a place where no link is.
    async fn links_at(&self, places: &[Place]) -> Result<Vec<Link>> {
        let keys = Vec::from_iter(places.iter().map(|(_, key)| key.clone()));
        let links = link::by_key(self.load(&keys).await?);
        let link_at =
            |(at, key): &Place| links.get(key).filter(|link| link.created_at.timestamp_micros() == *at).cloned();
        Ok(places.iter().filter_map(link_at).collect())
    }
}

async fn matching(mut links: Vec<Link>, words: Option<&Words>) -> Result<Vec<Link>> {
    let Some(words) = words else { return Ok(links) };
    let column = |text: fn(&Link) -> String| Vec::from_iter(links.iter().map(text));
    let (keys, targets) = (link::keys_of(&links), column(|link| link.target.as_str().to_owned()));
    let (titles, tags) = (column(|link| link.title.clone()), column(|link| link.tags.join(" ")));
    let mut tx = base::database::begin_search(&words.db).await?;
    let found = sqlx::query_scalar!(
        r#"select code as "code!" from unnest($1::text[], $2::text[], $3::text[], $4::text[]) as link (code, target, title, tags)
           where link_has_words(code, target, title, array[tags], search_patterns($5))
              or link_has_words(code, target, title, array[tags], search_patterns($6))
              or link_has_words(code, target, title, array[tags], search_patterns($7))"#,
        &keys,
        &targets,
        &titles,
        &tags,
        words.typed,
        words.escaped,
        words.in_punycode,
    );
    let found = HashSet::<_>::from_iter(found.fetch_all(&mut *tx).await?);
    tx.commit().await?;
    links.retain(|link| found.contains(link.code.key()));
    Ok(links)
}
