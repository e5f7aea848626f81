//! queue: a stream in kv for each priority, of parcels of job ids, read by a consumer group.
//!
//! Entries are never acknowledged. The outbox knows what is unfinished and the relay sends it
//! again, which covers a dead worker and a wiped kv alike.

use anyhow::Result;
use base::{ids::JobId, outbox::Priority};
use fred::{
    prelude::{Client, Error, StreamsInterface, Value},
    types::streams::XReadResponse,
};
use uuid::Uuid;

use crate::kv;

const GROUP: &str = "workers";
const WAIT_MILLISECONDS: u64 = 500;

pub struct Queue {
    kv: Client,
    stream: String,
    pub priority: Priority,
}

impl Queue {
    pub async fn connect(url: &str, site: Uuid, priority: Priority) -> Result<Self> {
        let stream = match priority {
            Priority::Normal => format!("queue:{site}"),
            Priority::Bulk => format!("queue:{site}:bulk"),
        };
        Ok(Self { kv: kv::connect(url).await?, stream, priority })
    }

    pub async fn depth(&self) -> Result<i64, Error> {
        self.kv.xlen(&self.stream).await
    }

    pub async fn send(&self, parcels: &[Vec<JobId>]) -> Result<(), Error> {
        let pipeline = self.kv.pipeline();
        for parcel in parcels {
            let jobs: String = parcel.iter().map(|job| format!("{} ", job.0)).collect();
            let () = pipeline.xadd(&self.stream, false, None, "*", ("jobs", jobs)).await?;
        }
        pipeline.all().await
    }

    /// Waits a moment for the next parcel.
    pub async fn take(&self) -> Result<Option<Vec<JobId>>, Error> {
        let read = self.kv.xreadgroup::<Value, _, _, _, _>(
            GROUP,
            "worker",
            Some(1),
            Some(WAIT_MILLISECONDS),
            true,
            &self.stream,
            ">",
        );
        let streams: XReadResponse<String, String, String, String> = match read.await {
            Err(error) if error.details().starts_with("NOGROUP") => {
                return self.create_group().await.map(|()| None);
            }
            Ok(Value::Null) => return Ok(None),
            read => read?.into_xread_response()?,
        };
        let Some((entry, fields)) = streams.into_values().flatten().next() else { return Ok(None) };
        // Every older entry has been delivered too.
        let () = self.kv.xtrim(&self.stream, ("MINID", "=", entry.as_str())).await?;
        Ok(fields.get("jobs").map(|jobs| jobs.split(' ').filter_map(|id| id.parse().ok().map(JobId)).collect()))
    }

    async fn create_group(&self) -> Result<(), Error> {
        match self.kv.xgroup_create(&self.stream, GROUP, "0", true).await {
            Err(error) if error.details().starts_with("BUSYGROUP") => Ok(()),
            created => created,
        }
    }
}
