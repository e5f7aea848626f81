//! Links in Cassandra, in one region or several. `schema.cql` has the tables.
//!
//! Nothing here can write two partitions at once. So whatever must follow from a write is written before it: the
//! link's places in the lists, its follow-up, and the news of its change. Whoever reads those looks at the link itself.

mod address;
mod claim;
mod clicks;
mod copy;
mod cql;
mod edit;
mod feed;
mod follow_ups;
mod gatherer;
mod host_rules;
mod keyspace;
mod lists;
mod notes;
mod record;
mod visits;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

pub use address::{Address, BadAddress};
use async_trait::async_trait;
use base::{Result, paging::Page};
use chrono::NaiveDate;
pub use copy::LinkBatch;
use cql::{Cql, EachQuorum, LocalQuorum};
use feed::Feed;
use gatherer::Gatherer;
use record::Record;
use tokio::sync::Semaphore;

use super::{
    Bookmark, Change, ChangePage, Claim, Clicks, Covered, Creation, LinkStore, Query, Reach, Request, Revision,
};
use crate::{Code, Link, Redirect, clicks::Batch};

/// For as long as Cassandra keeps hints, and an hour for the caches. A longer cut needs a repair.
const CHANGES_KEPT: Duration = Duration::from_secs(4 * 3600 + 300);
/// How long the worker, or its whole region, may be away.
const FOLLOW_UPS_KEPT: Duration = Duration::from_secs(30 * 24 * 3600);
const FEEDS_AT_ONCE: usize = 16;

pub struct Cassandra {
    cql: Arc<Cql>,
    site: notes::Site,
    region: usize,
    changes: Feed<Change>,
    follow_ups: Feed<follow_ups::Pending>,
    waiting_follow_ups: follow_ups::Waiting,
    listings: Gatherer<lists::Listing>,
    making: Semaphore,
}

impl Cassandra {
    fn new(cql: Cql, site: notes::Site, region: usize) -> Self {
        let cql = Arc::new(cql);
        Self {
            changes: Feed::new(cql.clone(), "changes", region, CHANGES_KEPT),
            follow_ups: Feed::new(cql.clone(), "follow-ups", region, FOLLOW_UPS_KEPT),
            waiting_follow_ups: follow_ups::Waiting::default(),
            listings: Gatherer::spawn(lists::Lister::new(cql.clone(), LocalQuorum)),
            making: Semaphore::new(claim::AT_ONCE),
            cql,
            site,
            region,
        }
    }

    /// A region is known by its place here, which never changes.
    pub fn regions(&self) -> &[String] {
        &self.site.regions
    }

    pub fn region(&self) -> usize {
        self.region
    }

    pub(super) fn code_key(&self) -> &[u8] {
        &self.site.code_key
    }

    async fn record(&self, key: &str, reach: Reach) -> Result<Option<Record>> {
        Record::from_rows(key, self.cql.rows_within(READ_LINK, reach, (key,)).await?)
    }

    async fn link(&self, key: &str) -> Result<Option<Link>> {
        let Some(record) = self.record(key, Reach::ThisRegion).await? else { return Ok(None) };
        let visits = self.visits_taken(key, &record).await?;
        let link = record.into_link()?;
        Ok(Some(Link { visits_used: link.visits_used + visits, ..link }))
    }
}

const READ_LINK: &str = "select part, body from @link where code = ?";

#[async_trait]
impl LinkStore for Cassandra {
    async fn redirect(&self, key: &str, reach: Reach) -> Result<Option<Redirect>> {
        let link = self.record(key, reach).await?.map(Record::into_link).transpose()?;
        Ok(link.as_ref().map(Link::redirect))
    }

    async fn load(&self, keys: &[String]) -> Result<Vec<Link>> {
        let reads = Vec::from_iter(keys.iter().map(|key| self.link(key)));
        Ok(cql::all(reads).await?.into_iter().flatten().collect())
    }

    async fn made_by(&self, request: &Request) -> Result<Option<Link>> {
        self.link_made_by(request).await
    }

    async fn create(&self, claim: &Claim) -> Result<Creation> {
        self.claim(claim).await
    }

    async fn import(&self, links: &[&Link]) -> Result<HashSet<String>> {
        self.claim_aliases(links).await
    }

    async fn replace(&self, revisions: &[Revision]) -> Result<Vec<Link>> {
        self.edit(revisions).await
    }

    async fn take_visit(&self, key: &str) -> Result<bool> {
        self.let_through(key).await
    }

    async fn list(&self, query: &Query) -> Result<Page<Link, Code>> {
        self.newest(query).await
    }

    async fn under_hosts(&self, hosts: &[(String, String)], most: usize) -> Result<Vec<Covered>> {
        self.listed_under(hosts, most).await
    }

    /// This region's copy of another's feed can have gaps, which the other reach makes up for.
    async fn changes(&self, since: &Bookmark, reach: Reach) -> Result<ChangePage> {
        let level = if reach == Reach::ThisRegion { LocalQuorum } else { EachQuorum };
        let (mut heads, mut bookmark) = (self.changes.heads(level).await?, Bookmark::default());
        bookmark.feeds.extend(heads.iter().map(|head| (head.id, since.feeds.get(&head.id).copied().unwrap_or(0))));
        heads.retain(|head| {
            bookmark.feeds[&head.id] < head.last && (reach == Reach::ThisRegion || head.region != self.region)
        });
        let reads =
            heads.iter().take(FEEDS_AT_ONCE).map(|head| self.changes.read(head, bookmark.feeds[&head.id], level));
        let reads = Vec::from_iter(reads);

        let mut changes = Vec::new();
        for (stretch, head) in cql::all(reads).await?.into_iter().zip(&heads) {
            changes.extend(stretch.entries.into_iter().flat_map(|(_, entry)| entry));
            bookmark.feeds.insert(head.id, stretch.read_to);
        }
        Ok(ChangePage { changes, has_more: heads.iter().any(|head| bookmark.feeds[&head.id] < head.last), bookmark })
    }

    async fn add_clicks(&self, batch: &Batch, day: NaiveDate) -> Result<()> {
        clicks::add(&self.cql, batch, day).await
    }

    async fn click_totals(&self, keys: &[String]) -> Result<HashMap<String, i64>> {
        let sums = Vec::from_iter(keys.iter().map(|key| clicks::total(&self.cql, key)));
        let totals = cql::all(sums).await?;
        Ok(keys.iter().cloned().zip(totals).collect())
    }

    async fn clicks(&self, key: &str, days_after: NaiveDate) -> Result<Clicks> {
        clicks::of(&self.cql, key, days_after).await
    }
}
