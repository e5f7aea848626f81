//! Where links are kept: in PostgreSQL, or for a site that has outgrown it, in Cassandra. A store holds no rule about
//! links, and nothing else touches its tables.

pub mod cassandra;
mod choice;
pub mod moving;
mod postgres;

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use base::{Result, ids::AccountId, paging::Page};
pub use choice::{SetUpError, Stores};
use chrono::NaiveDate;
pub use postgres::sweep_up;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    Code, Link, Redirect,
    clicks::{Batch, Device},
    follow_up::FollowUp,
};

/// A link is known by its code's key. Whatever writes one also announces that, and sees to its [`FollowUp`].
#[async_trait]
pub trait LinkStore: Send + Sync {
    async fn redirect(&self, key: &str, reach: Reach) -> Result<Option<Redirect>>;

    /// Those that exist, in any order.
    async fn load(&self, keys: &[String]) -> Result<Vec<Link>>;

    /// A key that was used for something else is refused, here and in `create`.
    async fn made_by(&self, request: &Request) -> Result<Option<Link>>;

    async fn create(&self, claim: &Claim) -> Result<Creation>;

    /// Claims each code as an alias, and returns the keys that it got. They come in order, each once.
    async fn import(&self, links: &[&Link]) -> Result<HashSet<String>>;

    /// Writes each link that is still at the version before, and returns those.
    async fn replace(&self, revisions: &[Revision]) -> Result<Vec<Link>>;

    /// False if the link's cap is reached. A cap is never passed, however many apps ask at once.
    async fn take_visit(&self, key: &str) -> Result<bool>;

    /// The newest first. A page of a search can be short, or even empty, and still have another after it.
    async fn list(&self, query: &Query) -> Result<Page<Link, Code>>;

    /// Up to `most` links, host by host. Each of `hosts` is a key, and a [`Covered::place`] to go on from or nothing.
    /// It finds every link under a host, and may find others too.
    async fn under_hosts(&self, hosts: &[(String, String)], most: usize) -> Result<Vec<Covered>>;

    async fn changes(&self, since: &Bookmark, reach: Reach) -> Result<ChangePage>;

    /// Adding a batch again changes nothing.
    async fn add_clicks(&self, batch: &Batch, day: NaiveDate) -> Result<()>;

    /// By people, for the links that have any.
    async fn click_totals(&self, keys: &[String]) -> Result<HashMap<String, i64>>;

    async fn clicks(&self, key: &str, days_after: NaiveDate) -> Result<Clicks>;
}

/// Whose copies a read must hear from. PostgreSQL has one copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    ThisRegion,
    AllRegions,
}

impl Reach {
    pub const BOTH: [Self; 2] = [Self::ThisRegion, Self::AllRegions];
}

/// An idempotency key, which works as it does for a booking.
pub struct Request {
    pub caller: Vec<u8>,
    pub key: String,
    pub fingerprint: Vec<u8>,
}

pub struct Claim {
    pub link: Link,
    /// Then any region could want the same code.
    pub is_alias: bool,
    pub is_screened: bool,
    pub request: Option<Request>,
}

pub enum Creation {
    Made(Link),
    /// Under the same key.
    MadeBefore(Link),
    /// The key stays free.
    Taken,
}

/// A link at its next version.
pub struct Revision {
    pub(super) link: Link,
    pub(super) follow_up: FollowUp,
}

pub struct Query {
    /// None for everyone's.
    pub owner: Option<AccountId>,
    /// The key of the link that ended the page before.
    pub after: Option<String>,
    pub most: usize,
    /// Empty for any.
    pub tag: String,
    pub words: Option<Words>,
}

impl Query {
    pub fn newest(owner: Option<AccountId>, most: usize) -> Self {
        Self { owner, after: None, most, tag: String::new(), words: None }
    }
}

/// A target is stored with its path escaped and its host in Punycode, so words are also sought in those forms.
pub struct Words {
    /// Its functions say what matches, whichever store is searched.
    pub db: PgPool,
    pub typed: String,
    pub escaped: Option<String>,
    pub in_punycode: Option<String>,
}

pub struct Covered {
    /// Which of the hosts that were asked about.
    pub host: usize,
    pub code: String,
    pub place: String,
}

/// No cached copy of the link that has less than this is to be believed.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub code: String,
    pub version: i64,
    pub edits: Vec<i64>,
}

impl Change {
    pub fn to(link: &Link) -> Self {
        Self { code: link.code.key().to_owned(), version: link.version, edits: link.edits.clone() }
    }
}

/// How far changes have been read.
#[derive(Default)]
pub struct Bookmark {
    /// In PostgreSQL: every transaction before this one had ended.
    transaction: i64,
    /// In Cassandra: the last entry of each feed.
    feeds: HashMap<Uuid, i64>,
}

pub struct ChangePage {
    pub changes: Vec<Change>,
    pub bookmark: Bookmark,
    pub has_more: bool,
}

/// Only `devices` has the bots. Days come in order, and the others with the most clicks first.
pub struct Clicks {
    pub by_day: Vec<(NaiveDate, i64)>,
    pub referrers: Vec<(String, i64)>,
    pub devices: Vec<(Device, i64)>,
}

impl Clicks {
    const REFERRERS: usize = 10;
}

/// `links` has one more than `most` if another page follows.
fn page(mut links: Vec<Link>, most: usize) -> Page<Link, Code> {
    let has_more = links.len() > most;
    links.truncate(most);
    Page { next: links.last().filter(|_| has_more).map(|link| link.code.clone()), items: links }
}

/// Whether one count of each region's edits has all that another has.
pub fn includes(one: &[i64], other: &[i64]) -> bool {
    other.iter().enumerate().all(|(region, count)| one.get(region).unwrap_or(&0) >= count)
}
