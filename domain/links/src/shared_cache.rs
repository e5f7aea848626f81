//! L2: the cache that all apps share. Whatever goes wrong here is only a miss.

use std::time::Duration;

use base::guard::Guard;
use chrono::Utc;
use fred::prelude::{Client, KeysInterface, LuaInterface};

use crate::Redirect;

/// The longest that anything stays here.
const LIFETIME: Duration = Duration::from_secs(3600);
/// By then no copy from before a change is left in either cache, so the change can be forgotten.
pub(super) const COPIES_GONE_AFTER: Duration = LIFETIME.saturating_add(Duration::from_secs(300));
const MISS_SECONDS: i64 = 5;

/// A value is its version, a space, and JSON. An older version never replaces a newer, so a slow
/// load cannot undo an edit. The client may deliver a write long after an outage began, so the script
/// is also told the time past which it must not be kept.
const SET_UNLESS_OLDER: &str = include_str!("set_unless_older.lua");

pub(super) struct SharedCache {
    client: Client,
    guard: Guard,
    prefix: String,
}

impl SharedCache {
    pub fn new(client: Client, site: uuid::Uuid) -> Self {
        Self { client, guard: Guard::new(Duration::from_millis(200)), prefix: format!("link:{site}:") }
    }

    /// `Some(None)` is a cached miss.
    pub async fn get(&self, code: &str) -> Option<Option<Redirect>> {
        let value: Option<String> = self.guard.call(self.client.get(format!("{}{code}", self.prefix))).await.ok()?;
        serde_json::from_str(value?.split_once(' ')?.1).ok()
    }

    pub async fn put(&self, code: &str, redirect: Option<&Redirect>) {
        let lifetime = LIFETIME.as_secs().cast_signed();
        // An entry carries its expiry, so one that outlives it by a moment still answers 410.
        let seconds = redirect.map_or(MISS_SECONDS, |redirect| {
            redirect.expires_at.map_or(lifetime, |end| (end - Utc::now()).num_seconds().clamp(MISS_SECONDS, lifetime))
        });
        let Ok(json) = serde_json::to_string(&redirect) else { return };
        let version = redirect.map_or(0, |redirect| redirect.version);
        let arguments = (version, json, seconds, Utc::now().timestamp() + lifetime);
        let set = self.client.eval::<(), _, _, _>(SET_UNLESS_OLDER, format!("{}{code}", self.prefix), arguments);
        let _ = self.guard.call(set).await;
    }
}
