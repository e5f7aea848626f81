//! What the buyer, the bank and the seller's dashboard do, and what a test may look at.
//!
//! A `payment` is a session's id, its page's address or its intent's id.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Provider, RefundStatus, Totals, Verdict,
    account::{Metadata, Refund, RefundOrder},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Forgery {
    amount_total: Option<i64>,
    currency: Option<String>,
    livemode: Option<bool>,
    client_reference_id: Option<String>,
    metadata: Option<Metadata>,
}

impl Provider {
    /// Takes the money from a card, or issues a konbini voucher. Returns the intent's id.
    pub fn pay(&self, payment: &str) -> Result<String> {
        Ok(self.change(|account| account.pay(payment))?)
    }

    pub fn decline(&self, payment: &str) -> Result<()> {
        Ok(self.change(|account| account.decline(payment))?)
    }

    pub fn pay_at_store(&self, payment: &str) -> Result<()> {
        Ok(self.change(|account| account.pay_at_store(payment))?)
    }

    /// The time of an open session or of a voucher runs out.
    pub fn lapse(&self, payment: &str) -> Result<()> {
        Ok(self.change(|account| account.lapse(payment))?)
    }

    pub fn refund_in_dashboard(&self, payment: &str, amount: i64) -> Result<String> {
        let order = RefundOrder { amount: Some(amount), ..RefundOrder::default() };
        Ok(self.change(|account| account.create_refund(payment, order))?)
    }

    /// For refunds to a card from now on.
    pub fn start_refunds_as(&self, status: RefundStatus) {
        self.account().card_refunds_start = status;
    }

    pub fn set_refund(&self, id: &str, status: RefundStatus) -> Result<()> {
        Ok(self.change(|account| account.set_refund(id, status))?)
    }

    pub fn dispute(&self, payment: &str) -> Result<String> {
        Ok(self.change(|account| account.open_dispute(payment))?)
    }

    pub fn close_dispute(&self, id: &str, verdict: Verdict) -> Result<()> {
        Ok(self.change(|account| account.close_dispute(id, verdict))?)
    }

    pub fn appeal_dispute(&self, id: &str) -> Result<()> {
        Ok(self.change(|account| account.appeal_dispute(id))?)
    }

    /// Makes a session differ from what was asked for, both in its events and when it is retrieved.
    pub fn tamper(&self, payment: &str, changes: Value) -> Result<()> {
        let forgery: Forgery = serde_json::from_value(changes)?;
        self.change(|account| {
            let session = account.session_mut(payment)?;
            session.livemode = forgery.livemode.unwrap_or(session.livemode);
            let purchase = &mut session.purchase;
            purchase.amount = forgery.amount_total.unwrap_or(purchase.amount);
            purchase.reference = forgery.client_reference_id.or(purchase.reference.take());
            if let Some(currency) = forgery.currency {
                purchase.currency = currency;
            }
            if let Some(metadata) = forgery.metadata {
                purchase.intent_metadata.clone_from(&metadata);
                purchase.metadata = metadata;
            }
            Ok(())
        })
    }

    pub fn sessions(&self) -> Vec<Value> {
        self.account().sessions.iter().map(|session| session.shown(self.url())).collect()
    }

    pub fn refunds(&self) -> Vec<Value> {
        self.account().refunds.iter().map(Refund::shown).collect()
    }

    /// `order` is a session's `client_reference_id`, a value of its metadata, or a `payment`.
    pub fn totals(&self, order: &str) -> Totals {
        self.account().totals(Some(order))
    }

    pub fn grand_totals(&self) -> Totals {
        self.account().totals(None)
    }
}
