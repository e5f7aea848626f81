//! The worker's rounds with Web Risk.

use std::time::Duration;

use anyhow::Result;
use base::flags::Flag;
use tokio::time::sleep;

use super::Worker;

/// Between two batches, which leaves the database to the sale.
const BREATH: Duration = Duration::from_millis(100);
const IDLE: Duration = Duration::from_secs(1);
const AFTER_A_FAILURE: Duration = Duration::from_secs(5);

impl Worker {
    pub(super) async fn screen_with_web_risk(&self) {
        let Some(web_risk) = &self.links.web_risk else { return };
        futures::join!(
            self.repeat("threat lists", || self.if_screening(web_risk.update_a_list(&self.db))),
            self.repeat("screening", || self.if_screening(web_risk.screen_new_links(&self.links))),
            self.repeat("screening again", || self.if_screening(web_risk.sweep(&self.links))),
        );
    }

    /// `step` says whether it found work. Each is safe to abandon, so stopping does not wait for a whole list.
    async fn if_screening(&self, step: impl Future<Output = base::Result<bool>>) -> Result<()> {
        let round = async {
            let outcome = if self.links.flags.share(Flag::Screening) > 0 { step.await } else { Ok(false) };
            let pause = match outcome {
                Ok(true) => BREATH,
                Ok(false) => IDLE,
                Err(_) => AFTER_A_FAILURE,
            };
            sleep(pause).await;
            outcome.map(drop)
        };
        Ok(self.stop.run_until_cancelled(round).await.unwrap_or(Ok(()))?)
    }
}
