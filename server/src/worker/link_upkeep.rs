//! The worker's rounds for links, apart from its jobs.

use std::time::Duration;

use anyhow::Result;
use links::{
    clicks::Batch,
    store::{self, Reach},
};
use ticketing::halls::hall;
use tokio::time::sleep;

use super::Worker;
use crate::click_queue::ClickQueue;

impl Worker {
    pub(super) async fn see_to_links(&self, clicks: &ClickQueue) {
        let for_cassandra = async {
            if self.links.stores.names_cassandra() {
                futures::join!(
                    self.repeat("follow-ups", || self.resting_if_idle(self.carry_follow_ups(Reach::ThisRegion))),
                    self.repeat("other regions' follow-ups", || self
                        .resting_if_idle(self.carry_follow_ups(Reach::AllRegions))),
                    self.repeat("host lists", || self.resting_if_idle(self.copy_host_rules())),
                );
            }
        };
        futures::join!(
            self.repeat("clicks", || self.add_clicks(clicks)),
            self.repeat("channels", || self.resting_if_idle(site::channels::make_links(&self.db, &self.links))),
            self.repeat("sweeping up", || self.sweep_up()),
            for_cassandra,
        );
    }

    async fn add_clicks(&self, queue: &ClickQueue) -> Result<()> {
        let add = async |batch: Batch| self.links.add_clicks(&batch, hall::site_clock(&self.db).await?).await;
        if queue.drain(add).await? == 0 {
            sleep(Duration::from_millis(500)).await;
        }
        Ok(())
    }

    async fn sweep_up(&self) -> Result<()> {
        store::sweep_up(&self.db).await?;
        self.stop.run_until_cancelled(sleep(Duration::from_secs(60))).await;
        Ok(())
    }

    async fn carry_follow_ups(&self, reach: Reach) -> base::Result<bool> {
        match self.links.stores.cassandra().await? {
            Some(cassandra) if reach == Reach::ThisRegion || self.links.stores.has_other_regions() => {
                cassandra.carry_follow_ups(&self.db, reach).await
            }
            _ => Ok(false),
        }
    }

    async fn copy_host_rules(&self) -> base::Result<bool> {
        let Some(cassandra) = self.links.stores.cassandra().await? else { return Ok(false) };
        cassandra.copy_host_rules(&self.db).await
    }
}
