//! The kill switch. Neither cache is ever purged. Each app follows the store's changes, and keeps the lowest version
//! that it will still believe of each changed link. That holds whether cache was up, down or slow.

use std::{
    collections::HashMap,
    sync::{PoisonError, RwLock},
    time::{Duration, Instant},
};

use base::{Result, guard::Guard};
use tokio::sync::Mutex;

use crate::{
    Redirect, shared_cache,
    store::{Bookmark, Change, Reach, Stores},
};

/// A change is remembered until no copy from before it can be left in either cache.
pub const KEPT: Duration = shared_cache::LIFETIME.saturating_add(Duration::from_secs(300));

#[derive(Default)]
pub struct Floors(RwLock<HashMap<String, Floor>>);

struct Floor {
    version: i64,
    edits: Vec<i64>,
    since: Instant,
}

impl Floors {
    pub fn admit(&self, code: &str, copy: Option<&Redirect>) -> bool {
        let floors = self.0.read().unwrap_or_else(PoisonError::into_inner);
        floors.get(code).is_none_or(|floor| {
            copy.is_some_and(|copy| copy.version >= floor.version && includes(&copy.edits, &floor.edits))
        })
    }

    pub fn raise(&self, changes: impl IntoIterator<Item = Change>) {
        let mut floors = self.0.write().unwrap_or_else(PoisonError::into_inner);
        for Change { code, version, edits } in changes {
            // Only when the map would otherwise grow, which keeps the cost per change constant.
            if floors.len() == floors.capacity() {
                floors.retain(|_, floor| floor.since.elapsed() < KEPT);
            }
            let since = Instant::now();
            let floor = floors.entry(code).or_insert(Floor { version, edits: Vec::new(), since });
            (floor.version, floor.since) = (floor.version.max(version), since);
            floor.edits.resize(floor.edits.len().max(edits.len()), 0);
            floor.edits.iter_mut().zip(edits).for_each(|(known, heard)| *known = heard.max(*known));
        }
    }
}

/// Whether one count of each region's edits has all that another has.
pub fn includes(one: &[i64], other: &[i64]) -> bool {
    other.iter().enumerate().all(|(region, count)| one.get(region).unwrap_or(&0) >= count)
}

pub struct Follower {
    reach: Reach,
    /// Apart from the loads', so that a scan which trips that one does not hold up the kill switch.
    guard: Guard,
    bookmark: Mutex<Bookmark>,
    /// When the last reading that succeeded began.
    followed_at: RwLock<Instant>,
}

impl Follower {
    pub fn new(reach: Reach) -> Self {
        let guard = Guard::new(Duration::from_secs(3));
        Self { reach, guard, bookmark: Mutex::default(), followed_at: RwLock::new(Instant::now()) }
    }

    /// Until it has heard of every change so far.
    pub async fn follow(&self, stores: &Stores, floors: &Floors) -> Result<()> {
        let (began, mut bookmark) = (Instant::now(), self.bookmark.lock().await);
        loop {
            let news = self.guard.call(async { stores.current().await?.changes(&bookmark, self.reach).await }).await?;
            floors.raise(news.changes);
            *bookmark = news.bookmark;
            if !news.has_more {
                break;
            }
        }
        *self.followed_at.write().unwrap_or_else(PoisonError::into_inner) = began;
        Ok(())
    }

    /// It knows of every change that is older than this.
    pub fn lag(&self) -> Duration {
        self.followed_at.read().unwrap_or_else(PoisonError::into_inner).elapsed()
    }
}
