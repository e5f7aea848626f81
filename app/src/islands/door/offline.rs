//! Keeping a door ready to go on without a network, and saying how it stands.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::{Element, js_sys::Date};

use super::{
    by_list::{Asking, Kept},
    cache,
    log::Log,
    sync::{self, Trouble},
};
use crate::islands::{dom, fill};

/// A large list is fetched less often: that of 50,000 tickets about every five minutes.
const REFRESH_MILLISECONDS: f64 = 30_000.0;
const REFRESH_MILLISECONDS_PER_TICKET: f64 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct OfflineWords {
    pub is_ready: String,
    pub is_offline: String,
    pub has_no_list: String,
    pub waiting: String,
    pub forget: String,
    pub forget_question: String,
    pub admit: String,
    pub already_in: String,
    pub in_at: String,
    pub old_code: String,
    pub old_code_hint: String,
    pub not_listed: String,
    pub not_listed_hint: String,
    pub not_today: String,
    pub admit_anyway: String,
    pub found: String,
    pub found_more: String,
    pub check_in: String,
    pub check_in_all: String,
    pub undo: String,
    pub undone: String,
    pub undo_needs_network: String,
    pub attendance: String,
}

pub struct OfflineDoor {
    performance: String,
    words: OfflineWords,
    kept: RefCell<Option<Rc<Kept>>>,
    is_cut_off: Cell<bool>,
    is_syncing: Cell<bool>,
    has_page: Cell<bool>,
    next_refresh: Cell<f64>,
    status: RwSignal<OfflineStatus>,
}

#[derive(Clone, Default, PartialEq)]
pub struct OfflineStatus {
    /// Empty while all is well.
    pub warning: String,
    pub readiness: String,
    pub can_forget: bool,
}

impl OfflineDoor {
    pub fn new(performance: String, words: OfflineWords, status: RwSignal<OfflineStatus>) -> Self {
        Self {
            performance,
            words,
            status,
            kept: RefCell::default(),
            is_cut_off: Cell::default(),
            is_syncing: Cell::default(),
            has_page: Cell::default(),
            next_refresh: Cell::default(),
        }
    }

    /// Also while scans wait, since the site does not know of those yet.
    pub fn goes_by_list(&self) -> bool {
        self.kept.borrow().is_some() && (self.is_cut_off.get() || !Log::of(&self.performance).waiting.is_empty())
    }

    /// The verdict's markup. None without a list, or if the scan could not be saved.
    pub async fn answer(&self, asking: &Asking, name: &str) -> Option<String> {
        let kept = self.list().await?;
        let html = kept.answer(&self.performance, &self.words, asking, name).await;
        self.is_cut_off.set(true);
        self.tell();
        html
    }

    /// The site's own answer is newer than the list.
    pub fn learn_from(&self, result: &Element) {
        if self.kept.borrow().is_some() {
            Log::change(&self.performance, |log| {
                for row in dom::all::<Element>(result, "[data-ticket]") {
                    log.note(&row.get_attribute("data-ticket").unwrap_or_default(), row.get_attribute("data-in"));
                }
            });
        }
    }

    pub async fn sync(&self) {
        if !window().navigator().on_line() {
            self.is_cut_off.set(true);
        }
        self.list().await;
        self.tell();
        if self.is_syncing.replace(true) {
            return;
        }
        let sent = sync::send_waiting(&self.performance).await;
        let was_cut_off = self.is_cut_off.replace(sent == Err(Trouble::NoAnswer));
        if sent.is_ok() && (was_cut_off || Date::now() >= self.next_refresh.get()) && cache::is_available() {
            self.refresh().await;
        }
        self.is_syncing.set(false);
        self.list().await;
        self.tell();
    }

    /// For a phone that is handed back before it has a network again.
    pub fn forget(&self) {
        if window().confirm_with_message(&self.words.forget_question) == Ok(true) {
            sync::forget_list(&self.performance);
            self.kept.take();
            self.tell();
        }
    }

    async fn refresh(&self) {
        let mut pause = REFRESH_MILLISECONDS;
        if let Some((list, fetched)) = sync::fetch_list(&self.performance).await {
            let kept = Kept { list, fetched };
            pause += kept.tickets().count() as f64 * REFRESH_MILLISECONDS_PER_TICKET;
            let is_first = self.kept.replace(Some(Rc::new(kept))).is_none();
            if is_first || !self.has_page.get() {
                self.has_page.set(cache::keep_page(&self.performance).await.is_some());
            }
        }
        self.next_refresh.set(Date::now() + pause);
    }

    /// Another tab may have fetched a newer one, or signed out.
    async fn list(&self) -> Option<Rc<Kept>> {
        sync::forget_list_if_due(&self.performance);
        let fetched = Log::of(&self.performance).fetched;
        if fetched == 0.0 {
            self.kept.take();
        } else if self.kept.borrow().as_ref().is_none_or(|kept| kept.fetched != fetched) {
            let list = cache::list(&self.performance).await.and_then(|json| serde_json::from_str(&json).ok());
            self.kept.replace(list.map(|list| Rc::new(Kept { list, fetched })));
        }
        self.kept.borrow().clone()
    }

    fn tell(&self) {
        let (words, kept, is_cut_off) = (&self.words, self.kept.borrow().clone(), self.is_cut_off.get());
        let waiting = Log::of(&self.performance).waiting.len();
        let mut status = OfflineStatus { can_forget: is_cut_off && kept.is_some(), ..OfflineStatus::default() };
        match kept {
            Some(kept) if is_cut_off => {
                let minutes = ((Date::now() - kept.fetched) / 60_000.0) as u32;
                status.warning = fill(&fill(&words.is_offline, kept.clock(kept.fetched)), minutes);
            }
            Some(kept) => status.readiness = fill(&words.is_ready, kept.clock(kept.fetched)),
            None if is_cut_off => status.warning.clone_from(&words.has_no_list),
            None => {}
        }
        if is_cut_off || waiting > 0 {
            status.warning = format!("{} {}", status.warning, fill(&words.waiting, waiting));
        }
        if self.status.get_untracked() != status {
            self.status.set(status);
        }
    }
}
