//! From a code to its redirect: L1 in this process, L2 in cache, then the store. `changes.rs` says which cached copies
//! are still believed.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use base::{
    Error, Result,
    guard::Guard,
    health::{Health, Part},
};
use futures::future::BoxFuture;
use moka::{Expiry, future::Cache};
use tokio::sync::Semaphore;

use crate::{
    Code, Link, Redirect,
    changes::{Follower, MinimumVersions},
    shared_cache::SharedCache,
    store::{Change, LinkStore, Reach, Stores},
};

const L1_BYTES: u64 = 32 * 1024 * 1024;
const L1_LIFETIME: Duration = Duration::from_secs(30);
const L1_MISS_LIFETIME: Duration = Duration::from_secs(2);
/// An app that is further behind with the changes shares nothing with the others.
const MOST_LAG: Duration = Duration::from_secs(60);
/// Loads that may wait for the store at once. More are refused.
const MAX_LOADS: usize = 512;

/// None: there is no such link.
type Found = Option<Arc<Redirect>>;

pub struct Resolver {
    stores: Stores,
    /// One for each [`Reach`], so that a region which is cut off can still read its own copies.
    guards: [Guard; 2],
    followers: [Follower; 2],
    health: Arc<Health>,
    loads: Semaphore,
    l1: Cache<String, Found>,
    l2: Option<SharedCache>,
    minimums: MinimumVersions,
    store_seconds: metrics::Histogram,
    /// How many lookups got as far as L1, L2 and the store.
    reached: [AtomicU64; 3],
}

impl Resolver {
    /// `stores` should have a pool of its own, so that a scan of random codes cannot starve bookings.
    pub async fn open(stores: Stores, cache: fred::prelude::Client, site: uuid::Uuid) -> Result<Self> {
        let resolver = Self { l2: Some(SharedCache::new(cache, site)), ..Self::without_cache(stores) };
        resolver.follow_changes(Reach::ThisRegion).await?;
        Ok(resolver)
    }

    pub(super) fn without_cache(stores: Stores) -> Self {
        let weight = |code: &String, found: &Found| {
            (200 + code.len() + found.as_ref().map_or(0, |link| link.target.len())) as u32
        };
        Self {
            stores,
            guards: Reach::BOTH.map(|_| Guard::new(Duration::from_secs(3))),
            followers: Reach::BOTH.map(Follower::new),
            health: Arc::default(),
            loads: Semaphore::new(MAX_LOADS),
            l1: Cache::builder().max_capacity(L1_BYTES).weigher(weight).expire_after(FromLoad).build(),
            l2: None,
            minimums: MinimumVersions::default(),
            store_seconds: metrics::histogram!("zaseki_link_store_seconds"),
            reached: Default::default(),
        }
    }

    /// So that it does not wait for a database that is known to be down.
    pub fn minding(self, health: Arc<Health>) -> Self {
        Self { health, ..self }
    }

    pub async fn resolve(&self, code: &Code) -> Result<Found> {
        self.follow(&mut code.clone()).await
    }

    /// Where the spelling is a twin's, `code` becomes that twin's, so that the click is counted for it.
    pub async fn follow(&self, code: &mut Code) -> Result<Found> {
        let found = self.look_up(code.key()).await?;
        if found.as_ref().and_then(|link| link.spelling.as_deref()).is_some_and(|own| own != code.spelling()) {
            let twin = code.as_twin();
            if let Some(found) = self.look_up(twin.key()).await? {
                *code = twin;
                return Ok(Some(found));
            }
        }
        Ok(found)
    }

    /// A hit in L1 touches no network. Concurrent misses for one code share one load.
    async fn look_up(&self, code: &str) -> Result<Found> {
        self.reached[0].fetch_add(1, Ordering::Relaxed);
        if let Some(found) = self.l1.get(code).await.filter(|found| self.minimums.admit(code, found.as_deref())) {
            return Ok(found);
        }
        // Boxed, so that the future of a hit stays small.
        Box::pin(self.resolve_afresh(code)).await
    }

    async fn resolve_afresh(&self, code: &str) -> Result<Found> {
        let load = async || self.l1.try_get_with_by_ref(code, Box::pin(self.load(code))).await.map_err(Error::shared);
        let found = load().await?;
        if self.minimums.admit(code, found.as_deref()) {
            return Ok(found);
        }
        // That load may have begun before this request. The next has not, so its answer stands: Cassandra announces
        // a change before it writes it, and the write can fail.
        self.l1.invalidate(code).await;
        load().await
    }

    async fn load(&self, code: &str) -> Result<Found> {
        self.reached[1].fetch_add(1, Ordering::Relaxed);
        if let Some(l2) = &self.l2
            && let Some(cached) = l2.get(code).await.filter(|cached| self.minimums.admit(code, cached.as_ref()))
        {
            return Ok(cached.map(Arc::new));
        }
        self.reached[2].fetch_add(1, Ordering::Relaxed);
        let stored = self.read(code).await?;
        // Such as an app that was not told of a move, and reads the links that were left behind.
        let is_out_of_touch = self.lag(Reach::ThisRegion) > MOST_LAG;
        if let Some(l2) = self.l2.as_ref().filter(|_| !is_out_of_touch) {
            l2.put(code, stored.as_ref()).await;
        }
        Ok(stored.map(Arc::new))
    }

    /// A link or a change that has not reached this region yet is fetched from the others.
    pub(super) async fn read(&self, code: &str) -> Result<Option<Redirect>> {
        let read = |reach| self.ask_store(reach, move |store| store.redirect(code, reach));
        let here = read(Reach::ThisRegion).await?;
        if !self.stores.has_other_regions() || here.is_some() && self.minimums.admit(code, here.as_ref()) {
            return Ok(here);
        }
        match read(Reach::AllRegions).await {
            Err(_) if here.is_some() || !self.stores.may_be_from_elsewhere(code) => Ok(here),
            answer => answer,
        }
    }

    /// For a visitor's request: it waits neither long nor behind many.
    pub(super) async fn ask_store<'a, T>(
        &'a self,
        reach: Reach,
        ask: impl Fn(&'a dyn LinkStore) -> BoxFuture<'a, Result<T>>,
    ) -> Result<T> {
        let _permit = self.loads.try_acquire().map_err(|full| Error::Unavailable(full.into()))?;
        let (began, asking) = (Instant::now(), self.guards[reach as usize].call(self.stores.ask(ask)));
        let answer = match self.stores.moved_to() {
            Some(_) => asking.await,
            None => self.health.relying_on(Part::Database, asking).await?,
        };
        self.store_seconds.record(began.elapsed());
        answer
    }

    /// After a write: this app follows at once, and the link needs no store on any app that shares its cache.
    pub(super) async fn write_through(&self, link: &Link) {
        if let Some(l2) = &self.l2 {
            l2.put(link.code.key(), Some(&link.redirect())).await;
        }
        if link.version > 1 {
            self.minimums.raise([Change::to(link)]);
        }
        self.l1.invalidate(link.code.key()).await;
    }

    /// One step of the kill switch. An app takes it several times a second, for each reach that there is.
    pub async fn follow_changes(&self, reach: Reach) -> Result<()> {
        self.followers[reach as usize].follow(&self.stores, &self.minimums).await
    }

    /// It knows of every change within that reach that is older than this.
    pub fn lag(&self, reach: Reach) -> Duration {
        self.followers[if self.stores.has_other_regions() { reach as usize } else { 0 }].lag()
    }

    /// How many lookups L1, L2 and the store have each answered.
    pub fn lookups(&self) -> [u64; 3] {
        let [l1, l2, database] = self.reached.each_ref().map(|count| count.load(Ordering::Relaxed));
        [l1.saturating_sub(l2), l2.saturating_sub(database), database]
    }
}

/// An entry's life runs from its load, and hits do not renew it.
struct FromLoad;

impl Expiry<String, Found> for FromLoad {
    fn expire_after_create(&self, _: &String, found: &Found, _: Instant) -> Option<Duration> {
        Some(if found.is_some() { L1_LIFETIME } else { L1_MISS_LIFETIME })
    }

    fn expire_after_update(&self, code: &String, found: &Found, at: Instant, _: Option<Duration>) -> Option<Duration> {
        self.expire_after_create(code, found, at)
    }
}
