//! Taking the full refund of a booking whose date has changed.

use base::{Error, Result, error::Refusal};
use ticketing::{
    orders::Cancelled,
    rescheduling::choice::{self, Chooser},
};

use super::Storefront;

impl Storefront {
    /// `seen` is the amount that was shown. A payment page that is still open is closed first.
    pub async fn take_refund(&self, chooser: Chooser<'_>, seen: Option<i64>) -> Result<Cancelled> {
        let refund = || Box::pin(choice::refund(&self.db, chooser, seen));
        let cancelled = match refund().await {
            Err(Error::Refused(Refusal::PaymentPending, _)) => {
                self.stop_paying(chooser.booking(&self.db).await?.id).await?;
                refund().await?
            }
            outcome => outcome?,
        };
        self.changes.seats_changed(cancelled.booking.performance.id);
        Ok(cancelled)
    }
}
