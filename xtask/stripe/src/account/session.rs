//! A Checkout session: one purchase, open until it is paid for or its time is up.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, DAY, Intent, IntentStatus, Metadata, new_id, now, with_nulls};
use crate::api::Refusal;

const UNUSED: &str = "adaptive_pricing after_expiration allow_promotion_codes billing_address_collection client_secret
    collected_information consent consent_collection currency_conversion customer customer_account customer_creation
    customer_details discounts integration_identifier invoice invoice_creation managed_payments origin_context
    payment_link payment_method_collection payment_method_configuration_details payment_method_options permissions
    recovered_from saved_payment_method_options setup_intent shipping_address_collection shipping_cost submit_type
    subscription total_details wallet_options";

#[derive(Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    pub created: i64,
    pub livemode: bool,
    pub status: SessionStatus,
    pub purchase: Purchase,
    /// Made at the buyer's first try.
    pub intent: Option<Intent>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SessionStatus {
    Open,
    Complete,
    Expired,
}

/// What the seller asked for.
#[derive(Serialize, Deserialize)]
pub struct Purchase {
    pub items: Vec<Item>,
    pub amount: i64,
    pub currency: String,
    pub methods: Vec<String>,
    pub voucher_days: i64,
    pub expires_at: i64,
    pub success_url: String,
    pub cancel_url: Option<String>,
    pub reference: Option<String>,
    pub email: Option<String>,
    pub locale: Option<String>,
    pub metadata: Metadata,
    pub intent_metadata: Metadata,
    pub description: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub description: Option<String>,
}

impl Purchase {
    /// The buyer takes the first method on offer.
    pub fn is_konbini(&self) -> bool {
        self.methods.first().is_some_and(|method| method == "konbini")
    }

    fn check(&self) -> Result<(), Refusal> {
        if !(30 * 60..=DAY).contains(&(self.expires_at - now())) {
            return Err(Refusal::invalid(
                "expires_at",
                "must be from 30 minutes to 24 hours after the session is made",
            ));
        }
        let (least, most) = match (self.is_konbini(), self.currency.as_str()) {
            (true, "jpy") => (120, 300_000),
            (true, _) => return Err(Refusal::invalid("allowed_payment_method_types", "konbini takes only jpy")),
            (false, "gbp") => (30, 99_999_999),
            (false, _) => (50, 99_999_999),
        };
        if self.amount < least {
            return Err(Refusal::because("amount_too_small", format!("The total must be at least {least}.")));
        }
        if self.amount > most {
            return Err(Refusal::because("amount_too_large", format!("The total must be at most {most}.")));
        }
        Ok(())
    }
}

impl Session {
    pub fn intent_id(&self) -> Option<&str> {
        self.intent.as_ref().map(|intent| intent.id.as_str())
    }

    pub fn is_paid(&self) -> bool {
        self.intent.as_ref().is_some_and(|intent| intent.status == IntentStatus::Succeeded)
    }

    pub fn voucher(&self) -> Option<&Intent> {
        self.intent.as_ref().filter(|intent| intent.status == IntentStatus::RequiresAction)
    }

    /// None if it can no longer be paid.
    pub fn payable_until(&self) -> Option<i64> {
        match self.voucher() {
            Some(voucher) => Some(voucher.created + self.purchase.voucher_days * DAY),
            None => (self.status == SessionStatus::Open).then_some(self.purchase.expires_at),
        }
    }

    pub fn path(&self) -> String {
        format!("/c/pay/{}", self.id)
    }

    pub fn success_url(&self) -> String {
        self.purchase.success_url.replace("{CHECKOUT_SESSION_ID}", &self.id)
    }

    /// By its id, its page's address or its intent's id.
    pub fn is_named(&self, name: &str) -> bool {
        name.ends_with(&self.id) || self.intent_id() == Some(name)
    }

    pub fn shown(&self, url: &str) -> Value {
        let purchase = &self.purchase;
        let session = json!({
            "id": self.id,
            "object": "checkout.session",
            "allowed_payment_method_types": purchase.methods,
            "amount_subtotal": purchase.amount,
            "amount_total": purchase.amount,
            "automatic_tax": with_nulls(json!({ "enabled": false }), "liability provider status"),
            "cancel_url": purchase.cancel_url,
            "client_reference_id": purchase.reference,
            "created": self.created,
            "currency": purchase.currency,
            "custom_fields": [],
            "custom_text": with_nulls(json!({}), "after_submit shipping_address submit terms_of_service_acceptance"),
            "customer_email": purchase.email,
            "expires_at": purchase.expires_at,
            "livemode": self.livemode,
            "locale": purchase.locale,
            "metadata": purchase.metadata,
            "mode": "payment",
            "payment_intent": self.intent_id(),
            "payment_method_types": purchase.methods,
            "payment_status": if self.is_paid() { "paid" } else { "unpaid" },
            "shipping_options": [],
            "status": self.status,
            "success_url": purchase.success_url,
            "ui_mode": "hosted_page",
            "url": (self.status == SessionStatus::Open).then(|| format!("{url}{}", self.path())),
        });
        with_nulls(session, UNUSED)
    }
}

impl Account {
    pub fn session(&self, name: &str) -> Result<&Session, Refusal> {
        self.sessions.iter().find(|session| session.is_named(name)).ok_or_else(|| Refusal::missing(name))
    }

    pub fn session_mut(&mut self, name: &str) -> Result<&mut Session, Refusal> {
        self.sessions.iter_mut().find(|session| session.is_named(name)).ok_or_else(|| Refusal::missing(name))
    }

    pub(super) fn open_session(&mut self, name: &str) -> Result<&mut Session, Refusal> {
        let session = self.session_mut(name)?;
        if session.status != SessionStatus::Open {
            return Err(Refusal::plainly(format!("This Checkout Session has a status of {}.", json!(session.status))));
        }
        Ok(session)
    }

    pub fn create_session(&mut self, purchase: Purchase) -> Result<String, Refusal> {
        purchase.check()?;
        let (id, livemode) = (new_id(if self.livemode { "cs_live" } else { "cs_test" }), self.livemode);
        let status = SessionStatus::Open;
        self.sessions.push(Session { id: id.clone(), created: now(), livemode, status, purchase, intent: None });
        Ok(id)
    }

    pub fn expire_session(&mut self, name: &str) -> Result<(), Refusal> {
        let session = self.open_session(name)?;
        session.status = SessionStatus::Expired;
        if let Some(declined) = &mut session.intent {
            declined.status = IntentStatus::Canceled;
        }
        let id = session.id.clone();
        self.announce("checkout.session.expired", &id)
    }

    pub fn overdue(&self) -> Vec<String> {
        let now = now();
        let overdue = self.sessions.iter().filter(|session| session.payable_until().is_some_and(|end| end <= now));
        overdue.map(|session| session.id.clone()).collect()
    }
}
