//! The seller's account at the provider: its records, and the rules that change them.

mod dispute;
mod intent;
mod refund;
mod session;
mod totals;

use std::collections::{BTreeMap, HashMap};

pub use dispute::{Dispute, Verdict};
pub use intent::{Intent, IntentStatus};
pub use refund::{Refund, RefundOrder, RefundStatus};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use session::{Item, Purchase, Session, SessionStatus};
pub use totals::Totals;
use uuid::Uuid;

use crate::{
    API_VERSION,
    api::{Refusal, Remembered},
    webhooks::{Waiting, Webhooks},
};

pub type Metadata = BTreeMap<String, String>;

pub const DAY: i64 = 24 * 60 * 60;

/// Each list has its oldest record first.
#[derive(Default, Serialize, Deserialize)]
pub struct Account {
    pub sessions: Vec<Session>,
    pub refunds: Vec<Refund>,
    pub disputes: Vec<Dispute>,
    pub idempotency_keys: HashMap<String, Remembered>,
    pub waiting: Vec<Waiting>,
    #[serde(skip)]
    pub events: Vec<Value>,
    #[serde(skip)]
    pub webhooks: Webhooks,
    #[serde(skip)]
    pub card_refunds_start: RefundStatus,
    #[serde(skip)]
    pub livemode: bool,
    #[serde(skip)]
    pub url: String,
}

impl Account {
    /// The record of any kind that has this id, as the API shows it.
    pub fn object(&self, id: &str) -> Result<Value, Refusal> {
        match id.split('_').next() {
            Some("re") => Ok(self.refund(id)?.shown()),
            Some("du") => Ok(self.dispute(id)?.shown()),
            Some("pi") => Ok(self.session(id)?.intent_shown(&self.url)),
            _ => Ok(self.session(id)?.shown(&self.url)),
        }
    }

    pub fn event_about(&self, kind: &str, id: &str) -> Result<Value, Refusal> {
        Ok(json!({
            "id": new_id("evt"),
            "object": "event",
            "api_version": API_VERSION,
            "created": now(),
            "data": { "object": self.object(id)? },
            "livemode": self.livemode,
            "pending_webhooks": 1,
            "request": { "id": null, "idempotency_key": null },
            "type": kind,
        }))
    }

    fn announce(&mut self, kind: &str, id: &str) -> Result<(), Refusal> {
        let event = self.event_about(kind, id)?;
        if self.webhooks != Webhooks::Drop {
            self.waiting.push(Waiting::new(event.clone()));
        }
        self.events.push(event);
        Ok(())
    }
}

pub fn now() -> i64 {
    chrono::Utc::now().timestamp()
}

fn new_id(prefix: &str) -> String {
    format!("{prefix}_{}", Uuid::new_v4().simple())
}

/// Adds the fields that Stripe always sends, and that are null for a purchase like ours.
fn with_nulls(mut object: Value, names: &str) -> Value {
    for name in names.split_whitespace() {
        object[name] = Value::Null;
    }
    object
}
