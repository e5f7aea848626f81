//! A payment intent: the buyer's tries to pay for a session.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, Session, SessionStatus, new_id, now, with_nulls};
use crate::api::Refusal;

const UNUSED: &str = "allowed_payment_method_types application application_fee_amount automatic_payment_methods
    canceled_at cancellation_reason client_secret customer customer_account excluded_payment_method_types
    managed_payments on_behalf_of payment_method payment_method_configuration_details payment_method_options
    payment_record processing receipt_email review setup_future_usage shipping source statement_descriptor
    statement_descriptor_suffix transfer_group";

#[derive(Serialize, Deserialize)]
pub struct Intent {
    pub id: String,
    pub created: i64,
    pub status: IntentStatus,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IntentStatus {
    /// The card was declined, or the voucher has lapsed.
    RequiresPaymentMethod,
    /// A voucher waits to be paid at a store.
    RequiresAction,
    Succeeded,
    Canceled,
}

pub(super) fn charge_of(intent: &str) -> String {
    intent.replacen("pi_", "ch_", 1)
}

impl Session {
    /// Returns the intent's id.
    fn set_intent(&mut self, status: IntentStatus) -> String {
        let intent = self.intent.get_or_insert_with(|| Intent { id: new_id("pi"), created: now(), status });
        intent.status = status;
        intent.id.clone()
    }

    /// Null before the buyer's first try.
    pub fn intent_shown(&self, url: &str) -> Value {
        let (Some(intent), purchase) = (&self.intent, &self.purchase) else { return Value::Null };
        let failure = if purchase.is_konbini() {
            json!({ "type": "invalid_request_error", "code": "payment_intent_payment_attempt_expired" })
        } else {
            json!({ "type": "card_error", "code": "card_declined" })
        };
        let voucher = json!({
            "type": "konbini_display_details",
            "konbini_display_details": {
                "expires_at": self.payable_until(),
                "hosted_voucher_url": format!("{url}{}", self.path()),
                "stores": with_nulls(json!({}), "familymart lawson ministop seicomart"),
            },
        });
        let shown = json!({
            "id": intent.id,
            "object": "payment_intent",
            "amount": purchase.amount,
            "amount_capturable": 0,
            "amount_received": if self.is_paid() { purchase.amount } else { 0 },
            "capture_method": "automatic_async",
            "confirmation_method": "automatic",
            "created": intent.created,
            "currency": purchase.currency,
            "description": purchase.description,
            "last_payment_error": (intent.status == IntentStatus::RequiresPaymentMethod).then_some(failure),
            "latest_charge": self.is_paid().then(|| charge_of(&intent.id)),
            "livemode": self.livemode,
            "metadata": purchase.intent_metadata,
            "next_action": self.voucher().map(|_| voucher),
            "payment_method_types": purchase.methods,
            "status": intent.status,
        });
        with_nulls(shown, UNUSED)
    }
}

impl Account {
    /// Takes the money from a card, or issues a voucher. Returns the intent's id.
    pub fn pay(&mut self, name: &str) -> Result<String, Refusal> {
        let session = self.open_session(name)?;
        let (status, event) = if session.purchase.is_konbini() {
            (IntentStatus::RequiresAction, "payment_intent.requires_action")
        } else {
            (IntentStatus::Succeeded, "payment_intent.succeeded")
        };
        session.status = SessionStatus::Complete;
        let (intent, session) = (session.set_intent(status), session.id.clone());
        self.announce(event, &intent)?;
        self.announce("checkout.session.completed", &session)?;
        Ok(intent)
    }

    /// The session stays open, for another try.
    pub fn decline(&mut self, name: &str) -> Result<(), Refusal> {
        let intent = self.open_session(name)?.set_intent(IntentStatus::RequiresPaymentMethod);
        self.announce("payment_intent.payment_failed", &intent)
    }

    pub fn pay_at_store(&mut self, name: &str) -> Result<(), Refusal> {
        let session = self.end_voucher(name, IntentStatus::Succeeded, "payment_intent.succeeded")?;
        self.announce("checkout.session.async_payment_succeeded", &session)
    }

    pub fn lapse(&mut self, name: &str) -> Result<(), Refusal> {
        if self.session(name)?.voucher().is_none() {
            return self.expire_session(name);
        }
        let session = self.end_voucher(name, IntentStatus::RequiresPaymentMethod, "payment_intent.payment_failed")?;
        self.announce("checkout.session.async_payment_failed", &session)
    }

    /// Returns the session's id.
    fn end_voucher(&mut self, name: &str, status: IntentStatus, event: &str) -> Result<String, Refusal> {
        let session = self.session_mut(name)?;
        if session.voucher().is_none() {
            return Err(Refusal::because("payment_intent_unexpected_state", "No voucher waits to be paid."));
        }
        let (intent, session) = (session.set_intent(status), session.id.clone());
        self.announce(event, &intent)?;
        Ok(session)
    }

    /// With its intent's id.
    pub(super) fn paid_session(&self, name: &str) -> Result<(&Session, String), Refusal> {
        let session = self.session(name)?;
        let intent = session.intent_id().filter(|_| session.is_paid());
        let intent = intent.ok_or_else(|| Refusal::plainly("This PaymentIntent does not have a successful charge."))?;
        Ok((session, intent.to_owned()))
    }
}
