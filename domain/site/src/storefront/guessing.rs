//! The limit on guessing the codes of discounts and presales.

use std::net::IpAddr;

use base::{Error, Result, actor::Actor, ids::SeatId, limits::Rate, msg};
use ticketing::{
    orders::{Choices, Quote, preview},
    programme::Performance,
};

use super::{Storefront, signing_in::network};

const BY_ACCOUNT: Rate = Rate { name: "codes", burst: 10.0, per_second: 1.0 / 60.0 };
/// Accounts cost nothing to open, but many honest people can share an address.
const BY_ADDRESS: Rate = Rate { name: "codes-by-address", burst: 60.0, per_second: 1.0 / 15.0 };

tokio::task_local! {
    pub(super) static ADDRESS: IpAddr;
}

/// Wrong codes that are tried during `request` count against `address`.
pub fn asked_from<Work: Future>(address: IpAddr, request: Work) -> impl Future<Output = Work::Output> {
    ADDRESS.scope(address, request)
}

impl Storefront {
    /// What an order would cost.
    pub async fn quote(
        &self,
        customer: Actor,
        performance: &Performance,
        seats: &[SeatId],
        choices: &Choices,
    ) -> Result<Quote> {
        self.trying_code(customer, choices, preview::for_customer(&self.db, customer, performance, seats, choices))
            .await
    }

    pub(super) async fn trying_code<T>(
        &self,
        customer: Actor,
        choices: &Choices,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if choices.code().is_some() { self.guessing(Some(customer), Box::pin(work)).await } else { work.await }
    }

    /// Each try is paid for before it is made, and paid back unless the code was wrong. So tries in parallel gain
    /// nothing, and whoever is over the limit learns nothing of a right code either.
    pub(super) async fn guessing<T>(&self, who: Option<Actor>, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut buckets = Vec::from_iter(who.map(|who| (BY_ACCOUNT, who.id.to_string())));
        buckets.extend(ADDRESS.try_with(|&address| (BY_ADDRESS, network(address))));
        for (taken, (rate, who)) in buckets.iter().enumerate() {
            if let Err(refusal) = self.limiter.take(*rate, who).await {
                self.give_back(&buckets[..taken]).await;
                return Err(refusal);
            }
        }
        let outcome = work.await;
        let wrong = [msg!("code-not-valid"), msg!("presale-code-not-valid")];
        if !matches!(&outcome, Err(Error::Invalid { message, .. }) if wrong.contains(message)) {
            self.give_back(&buckets).await;
        }
        outcome
    }

    async fn give_back(&self, buckets: &[(Rate, String)]) {
        for (rate, who) in buckets {
            self.limiter.give_back(*rate, who).await;
        }
    }
}
