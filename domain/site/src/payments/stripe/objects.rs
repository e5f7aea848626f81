//! What is read of Stripe's objects. Its lists of statuses grow, so they stay text.

use std::collections::HashMap;

use base::{ids::CheckoutId, money::Money};
use chrono::{DateTime, Utc};
use serde::Deserialize;

use super::amount;

#[derive(Deserialize)]
pub struct List<T> {
    pub data: Vec<T>,
}

#[derive(Deserialize)]
pub struct Session {
    pub id: String,
    pub livemode: bool,
    pub status: Option<String>,
    pub payment_status: String,
    pub amount_total: Option<i64>,
    pub currency: Option<String>,
    pub client_reference_id: Option<String>,
    pub payment_intent: Option<String>,
    pub url: Option<String>,
    metadata: Option<HashMap<String, String>>,
}

impl Session {
    pub fn is_paid(&self) -> bool {
        self.payment_status == "paid"
    }

    pub fn amount(&self) -> Option<Money> {
        amount::from_stripe(self.amount_total?, self.currency.as_deref()?)
    }

    /// The one that it says it was made for.
    pub fn checkout(&self) -> Option<CheckoutId> {
        self.metadata.as_ref()?.get("checkout")?.parse().ok()
    }
}

#[derive(Deserialize)]
pub struct Intent {
    pub status: String,
    next_action: Option<NextAction>,
}

#[derive(Deserialize)]
struct NextAction {
    konbini_display_details: Option<Konbini>,
}

#[derive(Deserialize)]
pub struct Konbini {
    #[serde(with = "chrono::serde::ts_seconds")]
    pub expires_at: DateTime<Utc>,
    pub hosted_voucher_url: Option<String>,
}

impl Intent {
    pub fn voucher(&self) -> Option<&Konbini> {
        self.next_action.as_ref()?.konbini_display_details.as_ref()
    }
}
