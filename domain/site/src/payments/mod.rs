//! Talking to the payment provider. The rules and the records are in `ticketing::payments`.
//!
//! An intent is committed before its call, and no call is made in a transaction. A webhook or a returning browser
//! only says when to look: what counts is the object that is fetched.

mod checkout;
mod disputes;
mod listing;
mod reconcile;
mod refunds;
mod session;
pub mod stripe;
mod webhook;

use std::sync::Arc;

use base::{Result, limits::Limiter};
use fred::prelude::Client;
use sqlx::PgPool;
use url::Url;
use uuid::Uuid;
pub use webhook::Notice;

use self::stripe::{Account, Stripe};
use crate::change_bus::ChangeBus;

#[derive(Clone)]
pub struct Payments {
    db: PgPool,
    stripe: Arc<Stripe>,
    changes: Arc<ChangeBus>,
    public_url: Url,
}

impl Payments {
    pub fn new(db: PgPool, kv: &Client, site: Uuid, public_url: Url, account: Account) -> Result<Self> {
        let stripe = Arc::new(Stripe::new(account, Limiter::new(kv.clone(), site, 1.0))?);
        Ok(Self { db, stripe, changes: Arc::new(ChangeBus::new(kv.clone(), site)), public_url })
    }

    /// Where a form may lead the buyer, as sources for a content security policy.
    pub fn page_origins(&self) -> String {
        self.stripe.page_origins()
    }
}
