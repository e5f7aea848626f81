//! From a code to its redirect: L1 in this process, L2 in cache, then the database.
//!
//! Neither cache is ever purged. Each app follows `link_change` and keeps the lowest version that it
//! will still believe of each changed link. That holds whether cache was up, down or slow.

use std::{
    collections::HashMap,
    sync::{
        Arc, PoisonError, RwLock,
        atomic::{AtomicI64, AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use base::{
    Error, Result,
    guard::Guard,
    health::{Health, Part},
};
use moka::{Expiry, future::Cache};
use sqlx::PgPool;
use tokio::sync::Semaphore;

use crate::{Code, Link, Redirect, shared_cache, shared_cache::SharedCache, store};

const L1_BYTES: u64 = 32 * 1024 * 1024;
const L1_LIFETIME: Duration = Duration::from_secs(30);
const L1_MISS_LIFETIME: Duration = Duration::from_secs(2);
/// Loads that may wait for the database at once. More are refused.
const MAX_LOADS: usize = 512;
/// A change is remembered until no copy from before it can be left in either cache.
pub(super) const CHANGES_KEPT: Duration = shared_cache::LIFETIME.saturating_add(Duration::from_secs(300));

/// None: there is no such link.
type Found = Option<Arc<Redirect>>;

pub struct Resolver {
    /// A pool of its own, so that a scan of random codes cannot starve bookings.
    db: PgPool,
    db_guard: Guard,
    health: Arc<Health>,
    /// Apart from the loads', so that a scan which trips that one does not hold up the kill switch.
    changes_guard: Guard,
    loads: Semaphore,
    l1: Cache<String, Found>,
    l2: SharedCache,
    floors: RwLock<HashMap<String, (i64, Instant)>>,
    /// Every transaction before this one had ended when changes were last read.
    followed_to: AtomicI64,
    /// When the last reading of changes that succeeded began.
    followed_at: RwLock<Instant>,
    store_seconds: metrics::Histogram,
    /// How many lookups got as far as L1, L2 and the database.
    reached: [AtomicU64; 3],
}

impl Resolver {
    pub async fn open(db: PgPool, cache: fred::prelude::Client, site: uuid::Uuid) -> Result<Self> {
        let weight = |code: &String, found: &Found| {
            (200 + code.len() + found.as_ref().map_or(0, |link| link.target.len())) as u32
        };
        let resolver = Self {
            db,
            db_guard: Guard::new(Duration::from_secs(3)),
            health: Arc::default(),
            changes_guard: Guard::new(Duration::from_secs(3)),
            loads: Semaphore::new(MAX_LOADS),
            l1: Cache::builder().max_capacity(L1_BYTES).weigher(weight).expire_after(FromLoad).build(),
            l2: SharedCache::new(cache, site),
            floors: RwLock::default(),
            followed_to: AtomicI64::new(0),
            followed_at: RwLock::new(Instant::now()),
            store_seconds: metrics::histogram!("zaseki_link_store_seconds"),
            reached: Default::default(),
        };
        resolver.follow_changes().await?;
        Ok(resolver)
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
        if let Some(found) = self.l1.get(code).await.filter(|found| self.believes(code, found.as_deref())) {
            return Ok(found);
        }
        // Boxed, so that the future of a hit stays small.
        Box::pin(self.resolve_afresh(code)).await
    }

    async fn resolve_afresh(&self, code: &str) -> Result<Found> {
        for _ in 0..3 {
            let loaded = self.l1.try_get_with_by_ref(code, Box::pin(self.load(code))).await;
            let found = loaded.map_err(Error::shared)?;
            if self.believes(code, found.as_deref()) {
                return Ok(found);
            }
            self.l1.invalidate(code).await;
        }
        Err(Error::Unavailable("the link keeps changing".into()))
    }

    async fn load(&self, code: &str) -> Result<Found> {
        self.reached[1].fetch_add(1, Ordering::Relaxed);
        if let Some(cached) = self.l2.get(code).await.filter(|cached| self.believes(code, cached.as_ref())) {
            return Ok(cached.map(Arc::new));
        }
        self.reached[2].fetch_add(1, Ordering::Relaxed);
        let stored = self.ask_store(|db| store::read(db, code)).await?;
        self.l2.put(code, stored.as_ref()).await;
        Ok(stored.map(Arc::new))
    }

    /// For a visitor's request: it waits neither long nor behind many.
    pub(super) async fn ask_store<'a, T, Asking>(&'a self, ask: impl FnOnce(&'a PgPool) -> Asking) -> Result<T>
    where
        Asking: Future<Output = sqlx::Result<T>>,
    {
        let _permit = self.loads.try_acquire().map_err(|full| Error::Unavailable(full.into()))?;
        let began = Instant::now();
        let answer = self.health.relying_on(Part::Database, self.db_guard.call(ask(&self.db))).await?;
        self.store_seconds.record(began.elapsed());
        answer
    }

    fn believes(&self, code: &str, copy: Option<&Redirect>) -> bool {
        let floors = self.floors.read().unwrap_or_else(PoisonError::into_inner);
        floors.get(code).is_none_or(|(floor, _)| copy.is_some_and(|copy| copy.version >= *floor))
    }

    /// After a commit: this app follows at once, and the link needs no database on any app.
    pub(super) async fn write_through(&self, link: &Link) {
        self.l2.put(link.code.key(), Some(&link.redirect())).await;
        if link.version > 1 {
            self.raise_floors([(link.code.key().to_owned(), link.version)]);
        }
        self.l1.invalidate(link.code.key()).await;
    }

    /// One step of the kill switch. An app takes it several times a second.
    pub async fn follow_changes(&self) -> Result<()> {
        let began = Instant::now();
        let news = sqlx::query!(
            r#"select pg_snapshot_xmin(pg_current_snapshot())::text::bigint as "followed_to!",
                      array_agg(code) as codes, array_agg(version) as versions
               from link_change where transaction_id >= $1"#,
            self.followed_to.load(Ordering::Relaxed),
        );
        let news = self.changes_guard.call(news.fetch_one(&self.db)).await?;
        if let Some((codes, versions)) = news.codes.zip(news.versions) {
            self.raise_floors(codes.into_iter().zip(versions));
        }
        self.followed_to.store(news.followed_to, Ordering::Relaxed);
        *self.followed_at.write().unwrap_or_else(PoisonError::into_inner) = began;
        Ok(())
    }

    /// It knows of every change that is older than this.
    pub fn lag(&self) -> Duration {
        self.followed_at.read().unwrap_or_else(PoisonError::into_inner).elapsed()
    }

    fn raise_floors(&self, changes: impl IntoIterator<Item = (String, i64)>) {
        let mut floors = self.floors.write().unwrap_or_else(PoisonError::into_inner);
        for (code, version) in changes {
            // Only when the map would otherwise grow, which keeps the cost per change constant.
            if floors.len() == floors.capacity() {
                floors.retain(|_, (_, since)| since.elapsed() < CHANGES_KEPT);
            }
            let floor = floors.get(&code).map_or(version, |(known, _)| version.max(*known));
            floors.insert(code, (floor, Instant::now()));
        }
    }

    /// How many lookups L1, L2 and the database have each answered.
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
