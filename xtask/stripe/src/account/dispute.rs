//! A dispute: the buyer's bank takes a payment back, until it is decided.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, DAY, intent::charge_of, new_id, now, with_nulls};
use crate::api::Refusal;

const EVIDENCE: &str = "access_activity_log appeal billing_address cancellation_policy cancellation_policy_disclosure
    cancellation_rebuttal customer_communication customer_email_address customer_name customer_purchase_ip
    customer_signature duplicate_charge_documentation duplicate_charge_explanation duplicate_charge_id
    product_description receipt refund_policy refund_policy_disclosure refund_refusal_explanation service_date
    service_documentation shipping_address shipping_carrier shipping_date shipping_documentation
    shipping_tracking_number uncategorized_file uncategorized_text";

#[derive(Serialize, Deserialize)]
pub struct Dispute {
    pub intent: String,
    pub verdict: Option<Verdict>,
    is_appealed: bool,
    pub id: String,
    amount: i64,
    pub created: i64,
    currency: String,
    livemode: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Won,
    Lost,
    /// The card's network paid the buyer back before it became a chargeback.
    Prevented,
}

impl Dispute {
    fn movement(&self, amount: i64, category: &str) -> Value {
        json!({
            "id": format!("txn_{category}_{}", self.id),
            "object": "balance_transaction",
            "amount": amount,
            "available_on": self.created,
            "balance_type": "payments",
            "created": self.created,
            "currency": self.currency,
            "description": null,
            "exchange_rate": null,
            "fee": 0,
            "fee_details": [],
            "net": amount,
            "reporting_category": category,
            "source": self.id,
            "status": "available",
            "type": "adjustment",
        })
    }

    pub fn shown(&self) -> Value {
        let mut movements = vec![self.movement(-self.amount, "dispute")];
        if self.verdict == Some(Verdict::Won) {
            movements.push(self.movement(self.amount, "dispute_reversal"));
        }
        let undecided = if self.is_appealed { "appeal_needs_response" } else { "needs_response" };
        json!({
            "id": self.id,
            "object": "dispute",
            "amount": self.amount,
            "balance_transactions": movements,
            "charge": charge_of(&self.intent),
            "created": self.created,
            "currency": self.currency,
            "enhanced_eligibility_types": [],
            "evidence": with_nulls(json!({ "enhanced_evidence": {} }), EVIDENCE),
            "evidence_details": {
                "due_by": self.created + 7 * DAY,
                "enhanced_eligibility": {},
                "has_evidence": false,
                "past_due": false,
                "submission_count": 0,
                "submission_method": "not_submitted",
            },
            "intended_submission_method": null,
            "is_charge_refundable": self.verdict == Some(Verdict::Won),
            "livemode": self.livemode,
            "metadata": {},
            "payment_intent": self.intent,
            "reason": "fraudulent",
            "status": self.verdict.map_or(json!(undecided), |verdict| json!(verdict)),
        })
    }
}

impl Account {
    pub fn dispute(&self, id: &str) -> Result<&Dispute, Refusal> {
        self.disputes.iter().find(|dispute| dispute.id == id).ok_or_else(|| Refusal::missing(id))
    }

    pub fn open_dispute(&mut self, payment: &str) -> Result<String, Refusal> {
        let ((session, intent), id) = (self.paid_session(payment)?, new_id("du"));
        self.disputes.push(Dispute {
            intent,
            verdict: None,
            is_appealed: false,
            id: id.clone(),
            amount: session.purchase.amount,
            created: now(),
            currency: session.purchase.currency.clone(),
            livemode: session.livemode,
        });
        self.announce("charge.dispute.created", &id)?;
        Ok(id)
    }

    pub fn close_dispute(&mut self, id: &str, verdict: Verdict) -> Result<(), Refusal> {
        self.dispute_mut(id)?.verdict = Some(verdict);
        self.announce("charge.dispute.closed", id)
    }

    pub fn appeal_dispute(&mut self, id: &str) -> Result<(), Refusal> {
        let dispute = self.dispute_mut(id)?;
        if dispute.verdict == Some(Verdict::Won) {
            return Err(Refusal::plainly("A dispute that was won cannot be appealed."));
        }
        (dispute.verdict, dispute.is_appealed) = (None, true);
        self.announce("charge.dispute.updated", id)
    }

    fn dispute_mut(&mut self, id: &str) -> Result<&mut Dispute, Refusal> {
        self.disputes.iter_mut().find(|dispute| dispute.id == id).ok_or_else(|| Refusal::missing(id))
    }
}
