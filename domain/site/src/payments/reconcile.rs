//! Comparing the ledger with Stripe, both ways, once a day. What a lost webhook left out is recorded on the way.

use base::{Error, Result, money::Money};
use chrono::{DateTime, Utc};
use serde::Deserialize;
use ticketing::{
    ledger::refund,
    payments::{reconcile, reconcile::Object},
};

use super::{
    Payments,
    disputes::Dispute,
    listing::{Listed, Listing},
    refunds::Refund,
    stripe::{Session, amount},
};

trait Compared: Listed {
    const OBJECT: Object;

    /// How much money it has moved.
    fn moved(&self) -> Option<Money>;
}

#[derive(Deserialize)]
struct Intent {
    id: String,
    amount_received: i64,
    currency: String,
}

impl Listed for Intent {
    const PATH: &str = "/v1/payment_intents";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Compared for Intent {
    const OBJECT: Object = Object::Payment;

    fn moved(&self) -> Option<Money> {
        amount::from_stripe(self.amount_received, &self.currency)
    }
}

impl Compared for Refund {
    const OBJECT: Object = Object::Refund;

    fn moved(&self) -> Option<Money> {
        amount::from_stripe(if self.status() == refund::Status::Failed { 0 } else { self.amount }, &self.currency)
    }
}

impl Compared for Dispute {
    const OBJECT: Object = Object::Dispute;

    fn moved(&self) -> Option<Money> {
        amount::from_stripe(self.taken(), &self.currency)
    }
}

impl Payments {
    /// False if it was not due, or another worker has it. A run that could not look at everything is not finished.
    pub async fn reconcile_if_due(&self) -> Result<bool> {
        let Some(run) = reconcile::begin(&self.db).await? else { return Ok(false) };
        if let Some(since) = run.since {
            let missed = self.compare::<Intent>(since).await?
                + self.compare::<Refund>(since).await?
                + self.compare::<Dispute>(since).await?;
            if missed > 0 {
                return Err(Error::Unavailable(format!("{missed} of Stripe's objects could not be compared").into()));
            }
        }
        reconcile::finish(&self.db, run).await.map(|()| true)
    }

    /// Returns how many it had to pass over.
    async fn compare<T: Compared>(&self, since: DateTime<Utc>) -> Result<usize> {
        let mut ours = reconcile::recorded(&self.db, T::OBJECT, since).await?;
        let mut listing = Listing::<T>::new("created[gte]", since.timestamp().to_string());
        let mut differing = Vec::new();
        while let Some(page) = listing.next(&self.stripe).await? {
            let differs = |theirs: &&T| !reconcile::agree(ours.remove(theirs.id()), theirs.moved());
            differing.extend(page.iter().filter(differs).map(|theirs| theirs.id().to_owned()));
        }
        differing.extend(ours.into_keys());

        let mut missed = 0;
        for id in differing {
            if let Err(error) = self.investigate::<T>(&id).await {
                tracing::warn!(id, ?error, "one of Stripe's objects could not be compared");
                missed += 1;
            }
        }
        Ok(missed)
    }

    /// The two lists were read at different times, so only what still differs after a look is a difference.
    async fn investigate<T: Compared>(&self, id: &str) -> Result<()> {
        if T::OBJECT == Object::Payment && reconcile::is_listed_as_foreign(&self.db, id).await? {
            return Ok(());
        }
        let before = self.find::<T>(id).await?.and_then(|theirs| theirs.moved());
        match T::OBJECT {
            Object::Payment if before.is_some() => self.look_at_intent(id).await?,
            Object::Payment => {}
            Object::Refund => self.look_at_refund(id).await?,
            Object::Dispute => self.look_at_dispute(id).await?,
        }
        let after = self.find::<T>(id).await?.and_then(|theirs| theirs.moved());
        if before == after { reconcile::judge(&self.db, T::OBJECT, id, after).await } else { Ok(()) }
    }

    async fn look_at_intent(&self, id: &str) -> Result<()> {
        let sessions = Listing::<Session>::new("payment_intent", id.to_owned()).next(&self.stripe).await?;
        for session in sessions.unwrap_or_default() {
            self.look_at_session(&session.id).await?;
        }
        Ok(())
    }
}
