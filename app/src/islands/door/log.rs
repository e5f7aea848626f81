//! What this phone has done at one performance's door. It is in local storage, so it is saved before a verdict is
//! shown, and every tab sees it.

use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::{Storage, js_sys::Date};

use super::kept_list::LateScan;

const PREFIX: &str = "zaseki-door ";

/// Times are milliseconds on this phone's clock.
#[derive(Default, Serialize, Deserialize)]
pub struct Log {
    /// When the kept list was asked for, and when it must go. Both are 0 if there is none.
    pub fetched: f64,
    pub expires: f64,
    pub waiting: Vec<LateScan>,
    /// What is newer than the list.
    pub seen: Vec<Seen>,
}

#[derive(Serialize, Deserialize)]
pub struct Seen {
    pub ticket: String,
    /// When it went in. None if it is outside.
    pub clock: Option<String>,
    pub noted: f64,
}

impl Log {
    pub fn of(performance: &str) -> Self {
        let stored = storage().and_then(|storage| storage.get_item(&key(performance)).ok()?);
        stored.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    /// None if it could not be saved.
    pub fn change(performance: &str, change: impl FnOnce(&mut Self)) -> Option<()> {
        let mut log = Self::of(performance);
        change(&mut log);
        log.save(performance)
    }

    fn save(&self, performance: &str) -> Option<()> {
        if self.expires == 0.0 && self.waiting.is_empty() {
            return storage()?.remove_item(&key(performance)).ok();
        }
        storage()?.set_item(&key(performance), &serde_json::to_string(self).ok()?).ok()
    }

    /// Those of which this phone has a list, or scans to send.
    pub fn performances() -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
    }

    pub fn note(&mut self, ticket: &str, clock: Option<String>) {
        self.seen.retain(|seen| seen.ticket != ticket);
        self.seen.push(Seen { ticket: ticket.to_owned(), clock, noted: Date::now() });
    }

    pub fn is_waiting(&self, ticket: &str) -> bool {
        self.waiting.iter().any(|scan| scan.ticket_id == ticket)
    }
}

fn key(performance: &str) -> String {
    format!("{PREFIX}{performance}")
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
