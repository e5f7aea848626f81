//! Entering a lottery, and reading a large one's results.

use base::{
    Result,
    actor::Actor,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::LotteryId,
    limits::{Caller, Rate},
};
use ticketing::lottery::{self, Lottery, entry, entry::Wish};

use super::Storefront;

const ENTERING: Rate = Rate { name: "enter-lottery", burst: 10.0, per_second: 0.2 };
const READING_ALL: Rate = Rate { name: "read-lottery", burst: 20.0, per_second: 0.2 };

/// With more entries than this, reading them all is dear enough to be limited.
const FEW_ENTRIES: i32 = 2_000;

impl Storefront {
    /// Returns the entry's number.
    pub async fn enter_lottery(
        &self,
        customer: Actor,
        key: Option<&IdempotencyKey>,
        id: LotteryId,
        wish: &Wish,
    ) -> Result<Created<i32>> {
        self.limiter.take(ENTERING, &customer.id.to_string()).await?;
        Box::pin(entry::enter(&self.db, customer, key, id, wish)).await
    }

    /// False if it was like this already.
    pub async fn change_entry(&self, customer: Actor, id: LotteryId, wish: &Wish) -> Result<bool> {
        self.limiter.take(ENTERING, &customer.id.to_string()).await?;
        Box::pin(entry::change(&self.db, customer, id, wish)).await
    }

    /// False if there was none.
    pub async fn withdraw_entry(&self, customer: Actor, id: LotteryId) -> Result<bool> {
        self.limiter.take(ENTERING, &customer.id.to_string()).await?;
        entry::withdraw(&self.db, customer, id).await
    }

    /// For a caller who is about to read its whole list, or all its results.
    pub async fn whole_lottery(&self, caller: Caller, id: LotteryId) -> Result<Lottery> {
        let lottery = lottery::get(&self.db, caller.actor, id).await?;
        if lottery.entries > FEW_ENTRIES && lottery.entries_hash.is_some() {
            self.limiter.take(READING_ALL, &caller.key()).await?;
        }
        Ok(lottery)
    }
}
