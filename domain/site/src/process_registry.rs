//! Which processes are running. Each registers in kv every few seconds.

use std::{collections::HashMap, time::Duration};

use base::{Error, Result, guard::Guard};
use chrono::{DateTime, TimeDelta, Utc};
use fred::prelude::{Client, HashesInterface};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const GONE_AFTER: TimeDelta = TimeDelta::seconds(10);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Process {
    pub name: String,
    pub version: String,
    pub started_at: DateTime<Utc>,
    pub seen_at: DateTime<Utc>,
    /// None for a worker.
    pub app: Option<AppFigures>,
}

/// The counts run from the app's start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AppFigures {
    pub requests: Answered,
    pub redirects: Answered,
    /// By L1, by L2 and by the database.
    pub lookups: [u64; 3],
    pub busy_connections: u32,
    pub most_connections: u32,
    pub live_maps: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Answered {
    pub all: u64,
    /// Past the latency target.
    pub slow: u64,
    pub failed: u64,
}

pub struct ProcessRegistry {
    kv: Client,
    guard: Guard,
    key: String,
    /// Names may repeat.
    me: String,
}

impl ProcessRegistry {
    pub const EVERY: Duration = Duration::from_secs(2);

    pub fn new(kv: Client, site: Uuid) -> Self {
        Self {
            kv,
            guard: Guard::new(Duration::from_secs(2)),
            key: format!("roll:{site}"),
            me: Uuid::new_v4().to_string(),
        }
    }

    pub async fn register(&self, process: &Process) -> Result<()> {
        let entry = (&self.me, serde_json::to_string(process).map_err(Error::internal)?);
        self.guard.call(self.kv.hset(&self.key, entry)).await
    }

    pub async fn leave(&self) -> Result<()> {
        self.guard.call(self.kv.hdel(&self.key, &self.me)).await
    }

    /// By name. Those that have fallen silent are removed.
    pub async fn list(&self) -> Result<Vec<Process>> {
        let entries: HashMap<String, String> = self.guard.call(self.kv.hgetall(&self.key)).await?;
        let mut running = Vec::new();
        for (id, entry) in entries {
            match serde_json::from_str::<Process>(&entry) {
                Ok(process) if Utc::now() - process.seen_at < GONE_AFTER => running.push(process),
                _ => self.guard.call(self.kv.hdel::<(), _, _>(&self.key, id)).await?,
            }
        }
        running.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(running)
    }
}
