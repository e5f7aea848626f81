//! Telling every app that seats have changed, through kv's pub/sub.
//!
//! A message only names performances, and whoever hears it reads the database. So messages may be
//! merged, repeated or out of order, and a lost one costs only time.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use base::{Result, guard::Guard, ids::PerformanceId};
use fred::prelude::{Client, PubsubInterface};
use tokio::sync::Notify;
use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Seats(PerformanceId),
    /// Staff did something, which may have touched any performance.
    Anything,
}

pub struct ChangeBus {
    kv: Client,
    guard: Guard,
    pub channel: String,
    unsent: Mutex<HashSet<PerformanceId>>,
    has_unsent: Notify,
}

impl ChangeBus {
    /// An app sends a message at least this often, so that silence means trouble.
    pub const HEARTBEAT: Duration = Duration::from_millis(500);

    /// The message that is read as `Change::Anything`.
    pub const ANYTHING: &str = "*";

    pub fn new(kv: Client, site: Uuid) -> Self {
        let (guard, channel) = (Guard::new(Duration::from_millis(500)), format!("news:{site}"));
        Self { kv, guard, channel, unsent: Mutex::default(), has_unsent: Notify::new() }
    }

    /// Only notes it, so that a booking never waits for kv after its commit.
    pub fn seats_changed(&self, id: PerformanceId) {
        if self.unsent().insert(id) {
            self.has_unsent.notify_one();
        }
    }

    pub async fn anything_changed(&self) -> Result<()> {
        self.publish(Self::ANYTHING.to_owned()).await
    }

    /// Waits for a change or for the heartbeat, and sends one message.
    pub async fn send_next(&self) -> Result<()> {
        let _ = tokio::time::timeout(Self::HEARTBEAT, self.has_unsent.notified()).await;
        let ids = std::mem::take(&mut *self.unsent());
        let sent = self.publish(ids.iter().map(|id| format!("{id} ")).collect()).await;
        sent.inspect_err(|_| self.unsent().extend(ids))
    }

    pub fn read(message: &str) -> impl Iterator<Item = Change> {
        message.split_whitespace().map(|word| word.parse().map_or(Change::Anything, Change::Seats))
    }

    async fn publish(&self, message: String) -> Result<()> {
        self.guard.call(self.kv.publish(&self.channel, message)).await
    }

    fn unsent(&self) -> MutexGuard<'_, HashSet<PerformanceId>> {
        self.unsent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
