//! Sending refunds to Stripe, and following them there.

use base::{Error, Result};
use futures::{StreamExt, stream};
use serde::Deserialize;
use ticketing::{
    ledger::refund::Status,
    payments::{
        reconcile::Object,
        refunds,
        refunds::{Due, Reported},
        reversal,
    },
};

use super::{
    Payments,
    listing::{Listed, Listing},
    stripe::{Failure, amount},
};

/// Enough to use Stripe's rate, and few enough to leave buyers their turns.
const AT_ONCE: i64 = 8;

#[derive(Debug, Deserialize)]
pub(super) struct Refund {
    id: String,
    pub amount: i64,
    pub currency: String,
    status: Option<String>,
    payment_intent: Option<String>,
    metadata: Option<Metadata>,
    failure_reason: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Metadata {
    refund: Option<String>,
}

impl Listed for Refund {
    const PATH: &str = "/v1/refunds";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Refund {
    pub fn status(&self) -> Status {
        match self.status.as_deref() {
            Some("succeeded") => Status::Succeeded,
            Some("failed" | "canceled") => Status::Failed,
            Some("requires_action") => Status::RequiresAction,
            _ => Status::Pending,
        }
    }

    /// None for a refund of something that Checkout cannot have taken.
    fn reported(self) -> Option<Reported> {
        Some(Reported {
            status: self.status(),
            id: self.metadata.and_then(|metadata| metadata.refund?.parse().ok()),
            intent: self.payment_intent?,
            amount: amount::from_stripe(self.amount, &self.currency)?.minor,
            failure: self.failure_reason.or(self.status),
            provider_id: self.id,
        })
    }
}

impl Payments {
    /// Sends some of those that are requested, and asks about some that are under way. False if none was due.
    pub async fn send_refunds(&self) -> Result<bool> {
        let due = refunds::take_due(&self.db, AT_ONCE).await?;
        let were_due = !due.is_empty();
        let each = stream::iter(due).for_each_concurrent(None, |due| async move {
            if let Err(error) = self.follow_refund(&due).await {
                tracing::warn!(refund = %due.id, ?error, "a refund will be tried again");
            }
        });
        each.await;

        let postponed = reversal::take_postponed(&self.db, AT_ONCE).await?;
        for (object, id) in &postponed {
            let looked =
                if *object == Object::Dispute { self.look_at_dispute(id).await } else { self.look_at_refund(id).await };
            if let Err(error) = looked {
                tracing::warn!(id, ?error, "a refund or a dispute will be looked at again");
            }
        }
        Ok(were_due || !postponed.is_empty())
    }

    /// A refund does not say which mode it is in, but a key finds only those of its own.
    pub async fn look_at_refund(&self, id: &str) -> Result<()> {
        let Some(reported) = self.find::<Refund>(id).await?.and_then(Refund::reported) else { return Ok(()) };
        if !refunds::record(&self.db, &reported).await? {
            // It may have taken the place of one whose failure is not known here yet.
            self.record_refunds(self.refunds_of(&reported.intent).await?).await?;
        }
        Ok(())
    }

    async fn follow_refund(&self, due: &Due) -> Result<()> {
        if let Some(id) = &due.provider_id {
            return self.look_at_refund(id).await;
        }
        // Stripe forgets a key after a day, and until then repeats a failure even if it made the refund.
        if !due.is_new {
            let known = self.refunds_of(&due.intent).await?;
            if known.iter().any(|refund| refund.id == Some(due.id)) {
                return self.record_refunds(known).await;
            }
        }
        let amount = amount::to_stripe(due.amount).ok_or_else(|| Error::internal("Stripe cannot take the amount"))?;
        let (id, amount) = (due.id.to_string(), amount.to_string());
        let form = [("payment_intent", &due.intent), ("amount", &amount), ("metadata[refund]", &id)];
        match self.stripe.post::<Refund>(Refund::PATH, &due.idempotency_key(), &form).await {
            Ok(made) => self.record_refunds(Vec::from_iter(made.reported())).await,
            Err(Failure::Refused { code, message }) => {
                // Often because the money has gone back already: by an earlier attempt, or from the dashboard.
                let known = self.refunds_of(&due.intent).await?;
                if !known.iter().any(|refund| refund.id == Some(due.id)) {
                    refunds::record_refusal(&self.db, due, if code.is_empty() { &message } else { &code }).await?;
                }
                self.record_refunds(known).await
            }
            Err(unknown) => {
                // Not at the first failure, which Stripe may yet turn into a refund.
                if unknown.spoils_the_key() && !due.is_new {
                    refunds::replace_key(&self.db, due).await?;
                }
                Err(unknown.into())
            }
        }
    }

    async fn refunds_of(&self, intent: &str) -> Result<Vec<Reported>> {
        let (mut listing, mut all) = (Listing::<Refund>::new("payment_intent", intent.to_owned()), Vec::new());
        loop {
            match listing.next(&self.stripe).await {
                Ok(Some(page)) => all.extend(page.into_iter().filter_map(Refund::reported)),
                Ok(None) => return Ok(all),
                Err(failure) if failure.is_missing() => return Ok(all),
                Err(failure) => return Err(failure.into()),
            }
        }
    }

    /// Those that failed first, since they make room for the others.
    async fn record_refunds(&self, mut all: Vec<Reported>) -> Result<()> {
        all.sort_by_key(|refund| refund.status != Status::Failed);
        for refund in &all {
            refunds::record(&self.db, refund).await?;
        }
        Ok(())
    }
}
