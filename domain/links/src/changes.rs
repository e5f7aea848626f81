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
    Redirect,
    shared_cache::COPIES_GONE_AFTER,
    store::{Bookmark, Change, Reach, Stores, includes},
};

#[derive(Default)]
pub struct MinimumVersions(RwLock<HashMap<String, Minimum>>);

struct Minimum {
    version: i64,
    edits: Vec<i64>,
    since: Instant,
}

impl MinimumVersions {
    pub fn admit(&self, code: &str, copy: Option<&Redirect>) -> bool {
        let minimums = self.0.read().unwrap_or_else(PoisonError::into_inner);
        minimums.get(code).is_none_or(|minimum| {
            copy.is_some_and(|copy| copy.version >= minimum.version && includes(&copy.edits, &minimum.edits))
        })
    }

    pub fn raise(&self, changes: impl IntoIterator<Item = Change>) {
        let mut minimums = self.0.write().unwrap_or_else(PoisonError::into_inner);
        for Change { code, version, edits } in changes {
            // Only when the map would otherwise grow, which keeps the cost per change constant.
            if minimums.len() == minimums.capacity() {
                minimums.retain(|_, minimum| minimum.since.elapsed() < COPIES_GONE_AFTER);
            }
            let since = Instant::now();
            let minimum = minimums.entry(code).or_insert(Minimum { version, edits: Vec::new(), since });
            (minimum.version, minimum.since) = (minimum.version.max(version), since);
            minimum.edits.resize(minimum.edits.len().max(edits.len()), 0);
            minimum.edits.iter_mut().zip(edits).for_each(|(known, heard)| *known = heard.max(*known));
        }
    }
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
    pub async fn follow(&self, stores: &Stores, minimums: &MinimumVersions) -> Result<()> {
        let (began, mut bookmark) = (Instant::now(), self.bookmark.lock().await);
        loop {
            let news = self.guard.call(async { stores.current().await?.changes(&bookmark, self.reach).await }).await?;
            minimums.raise(news.changes);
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
