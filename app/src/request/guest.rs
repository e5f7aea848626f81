//! A visitor who books without an account.

use accounts::Account;
use base::{
    Error, Result,
    actor::Actor,
    health::Part,
    ids::{BookingId, PerformanceId},
};
use ticketing::guests::Keys;

use super::{Visit, session};

impl Visit {
    /// The account, or else this browser's guest.
    pub fn buyer(&self) -> Option<Actor> {
        self.viewer().or(self.keys.as_ref().map(Keys::guest))
    }

    pub fn require_buyer(&self) -> Result<Actor> {
        self.buyer().map_or_else(|| self.actor(), Ok)
    }

    /// A stranger becomes a guest, if the performance takes those.
    pub async fn buyer_for(&self, id: PerformanceId) -> Result<Actor> {
        match self.require_buyer() {
            Err(Error::SignedOut) if self.storefront().snapshots.performance(id).await?.takes_guests() => {
                let keys = self.storefront().new_guest().await?;
                self.keep(&keys).await?;
                Ok(keys.guest())
            }
            buyer => buyer,
        }
    }

    /// Who acts on this booking, and on nothing else: its owner if the browser has a key to it, or else the account.
    pub async fn owner_of(&self, id: BookingId) -> Result<Actor> {
        match self.by_key(id).await? {
            Some(owner) => Ok(owner),
            None => self.actor(),
        }
    }

    /// So that the booking's other pages open too.
    pub async fn keep_link(&self, id: BookingId, token: &str) -> Result<()> {
        if self.by_key(id).await?.is_some() {
            return Ok(());
        }
        let keys = match &self.keys {
            Some(keys) => keys.clone(),
            None => self.storefront().new_guest().await?,
        };
        self.keep(&keys.with_link(token)).await
    }

    /// After a password. The seats that they held as a guest become the account's.
    pub async fn sign_in(&self, account: &Account) -> Result<()> {
        session::begin(&self.session, account).await?;
        if let Some(keys) = &self.keys {
            self.storefront().hand_over_holds(keys.guest(), account.actor()).await;
        }
        Ok(())
    }

    async fn by_key(&self, id: BookingId) -> Result<Option<Actor>> {
        let Some(keys) = &self.keys else { return Ok(None) };
        keys.owner_of(self.db(), id).await
    }

    async fn keep(&self, keys: &Keys) -> Result<()> {
        self.health().relying_on(Part::Kv, session::keep_keys(&self.session, keys)).await?
    }
}
