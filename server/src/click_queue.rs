//! Batches of clicks on their way from the apps to the worker, as a stream in kv. A batch leaves the
//! stream only after it has been added, and adding one twice changes nothing.

use std::collections::HashMap;

use anyhow::Result;
use fred::prelude::{Client, StreamsInterface};
use links::clicks::Batch;
use uuid::Uuid;

/// About four hours of three busy apps. While no worker runs, older batches give way, so that
/// clicks cannot fill kv.
const MAX_BATCHES: i64 = 50_000;

pub struct ClickQueue {
    kv: Client,
    stream: String,
}

impl ClickQueue {
    pub fn new(kv: Client, site: Uuid) -> Self {
        Self { kv, stream: format!("clicks:{site}") }
    }

    pub async fn send(&self, batch: &Batch) -> Result<()> {
        let fields = ("batch", serde_json::to_string(batch)?);
        Ok(self.kv.xadd(&self.stream, false, ("MAXLEN", "~", MAX_BATCHES), "*", fields).await?)
    }

    /// Hands the oldest batches to `apply`, and returns how many there were.
    pub async fn drain(&self, apply: impl AsyncFn(Batch) -> base::Result<()>) -> Result<usize> {
        let entries: Vec<(String, HashMap<String, String>)> =
            self.kv.xrange_values(&self.stream, "-", "+", Some(20)).await?;
        for (id, fields) in &entries {
            match serde_json::from_str(fields.get("batch").map_or("", String::as_str)) {
                Ok(batch) => apply(batch).await?,
                Err(error) => {
                    tracing::error!(%error, "dropping a batch of clicks that cannot be read")
                }
            }
            let () = self.kv.xdel(&self.stream, id).await?;
        }
        Ok(entries.len())
    }
}
