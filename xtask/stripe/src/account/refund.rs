//! A refund of all or part of a payment.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Account, DAY, Metadata, Verdict, intent::charge_of, new_id, now, with_nulls};
use crate::api::Refusal;

const UNUSED: &str = "application balance_transaction customer customer_account payment_method receipt_number
    source_transfer_reversal transfer_reversal";

#[derive(Serialize, Deserialize)]
pub struct Refund {
    pub id: String,
    pub intent: String,
    pub amount: i64,
    pub created: i64,
    currency: String,
    status: RefundStatus,
    reason: Option<String>,
    email: Option<String>,
    metadata: Metadata,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefundStatus {
    Pending,
    /// The buyer has yet to name a bank account.
    RequiresAction,
    #[default]
    Succeeded,
    Failed,
    Canceled,
}

#[derive(Default)]
pub struct RefundOrder {
    /// All that is left, if None.
    pub amount: Option<i64>,
    pub reason: Option<String>,
    pub email: Option<String>,
    pub metadata: Metadata,
}

impl Refund {
    /// The money has left the seller, and has not come back.
    pub fn stands(&self) -> bool {
        !matches!(self.status, RefundStatus::Failed | RefundStatus::Canceled)
    }

    pub fn shown(&self) -> Value {
        let mut refund = json!({
            "id": self.id,
            "object": "refund",
            "amount": self.amount,
            "charge": charge_of(&self.intent),
            "created": self.created,
            "currency": self.currency,
            "metadata": self.metadata,
            "payment_intent": self.intent,
            "reason": self.reason,
            "status": self.status,
        });
        match self.status {
            RefundStatus::Failed => refund["failure_reason"] = json!("expired_or_canceled_card"),
            RefundStatus::RequiresAction => {
                let sent =
                    json!({ "email_sent_at": self.created, "email_sent_to": self.email.as_deref().unwrap_or("") });
                let details = json!({ "email_sent": sent, "expires_at": self.created + 45 * DAY });
                refund["next_action"] = json!({ "type": "display_details", "display_details": details });
            }
            _ => {}
        }
        with_nulls(refund, UNUSED)
    }
}

impl Account {
    pub fn refund(&self, id: &str) -> Result<&Refund, Refusal> {
        self.refunds.iter().find(|refund| refund.id == id).ok_or_else(|| Refusal::missing(id))
    }

    pub fn create_refund(&mut self, payment: &str, order: RefundOrder) -> Result<String, Refusal> {
        let (session, intent) = self.paid_session(payment)?;
        if self.disputes.iter().any(|dispute| dispute.intent == intent && dispute.verdict != Some(Verdict::Won)) {
            return Err(Refusal::because("charge_disputed", "This charge has been charged back."));
        }
        let earlier = self.refunds.iter().filter(|refund| refund.intent == intent && refund.stands());
        let left = session.purchase.amount - earlier.map(|refund| refund.amount).sum::<i64>();
        let amount = order.amount.unwrap_or(left);
        if left == 0 {
            return Err(Refusal::because("charge_already_refunded", "This charge has already been refunded."));
        }
        if amount > left {
            return Err(Refusal::because("amount_too_large", format!("Only {left} of this charge is left to refund.")));
        }
        if amount < 1 {
            return Err(Refusal::invalid("amount", "must be at least 1"));
        }

        let id = new_id("re");
        self.refunds.push(Refund {
            id: id.clone(),
            intent,
            amount,
            created: now(),
            currency: session.purchase.currency.clone(),
            status: if session.purchase.is_konbini() { RefundStatus::RequiresAction } else { self.card_refunds_start },
            reason: order.reason,
            email: order.email.or_else(|| session.purchase.email.clone()),
            metadata: order.metadata,
        });
        self.announce("refund.created", &id)?;
        Ok(id)
    }

    pub fn set_refund(&mut self, id: &str, status: RefundStatus) -> Result<(), Refusal> {
        self.refunds.iter_mut().find(|refund| refund.id == id).ok_or_else(|| Refusal::missing(id))?.status = status;
        self.announce("refund.updated", id)?;
        if status == RefundStatus::Failed {
            self.announce("refund.failed", id)?;
        }
        Ok(())
    }
}
