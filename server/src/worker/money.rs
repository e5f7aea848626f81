//! The worker's part in payments: what no buyer and no webhook will come back for.

use std::time::Duration;

use anyhow::Result;
use site::{change_bus::ChangeBus, payments::Payments};
use ticketing::payments::expiry;

use super::Worker;

impl Worker {
    /// Orders expire without a provider too, since its key may have been removed.
    pub(super) async fn see_to_money(&self, payments: Option<&Payments>, changes: &ChangeBus) {
        let with_provider = async {
            let Some(payments) = payments else { return };
            futures::join!(
                self.repeat("checkouts", || self.resting_if_idle(payments.tend_checkouts())),
                self.repeat("refunds", || self.resting_if_idle(payments.send_refunds())),
                self.repeat("reconciling", || self.reconcile(payments)),
            );
        };
        let deadlines = || self.resting_if_idle(self.keep_deadlines(payments.is_some(), changes));
        let reminders = || self.remind_to_pay();
        futures::join!(with_provider, self.repeat("deadlines", deadlines), self.repeat("reminding to pay", reminders));
    }

    async fn keep_deadlines(&self, has_provider: bool, changes: &ChangeBus) -> base::Result<bool> {
        if !has_provider {
            expiry::close_unasked(&self.db).await?;
        }
        let expired = expiry::expire_overdue(&self.db).await?;
        expired.iter().for_each(|&performance| changes.seats_changed(performance));
        Ok(!expired.is_empty())
    }

    /// At its own pace, because each look reads every order that is near its deadline, and a draw makes thousands.
    async fn remind_to_pay(&self) -> Result<()> {
        expiry::remind(&self.db).await?;
        self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_secs(2))).await;
        Ok(())
    }

    /// It only reads from the provider, and can take long, so it is cut short by a stop.
    async fn reconcile(&self, payments: &Payments) -> Result<()> {
        let outcome = self.stop.run_until_cancelled(payments.reconcile_if_due()).await;
        if let Some(Err(error)) = outcome {
            tracing::warn!(?error, "the ledger could not be compared with Stripe");
        }
        self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_secs(60))).await;
        Ok(())
    }
}
