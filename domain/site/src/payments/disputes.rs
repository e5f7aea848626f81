//! Following disputes at Stripe.

use base::{Error, Result};
use serde::Deserialize;
use ticketing::payments::{
    disputes,
    disputes::{DisputeState, Reported, Status},
};

use super::{Payments, listing::Listed, stripe::amount};

const TRIES: usize = 3;

#[derive(Debug, Deserialize)]
pub(super) struct Dispute {
    id: String,
    amount: i64,
    pub currency: String,
    status: String,
    balance_transactions: Vec<Movement>,
    payment_intent: Option<String>,
    livemode: bool,
}

/// Negative for a withdrawal. Stripe's fee is not in it.
#[derive(Debug, Deserialize)]
struct Movement {
    amount: i64,
    currency: String,
}

impl Listed for Dispute {
    const PATH: &str = "/v1/disputes";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Dispute {
    /// What Stripe has withdrawn and not put back. Its status does not tell.
    pub fn taken(&self) -> i64 {
        let movements = self.balance_transactions.iter();
        let change: i64 = if movements.clone().all(|movement| movement.currency == self.currency) {
            movements.map(|movement| movement.amount).sum()
        } else {
            // They are in the account's currency, each at the rate of its day.
            movements.map(|movement| movement.amount.signum() * self.amount).sum()
        };
        (-change).min(self.amount).max(0)
    }

    fn reported(self) -> Option<Reported> {
        let taken = self.taken();
        let (status, amount) = match (self.status.as_str(), taken > 0) {
            ("lost" | "prevented", true) => (Status::Lost, taken),
            (_, true) => (Status::Open, taken),
            ("won" | "lost" | "prevented" | "warning_closed", false) => (Status::Won, self.amount),
            (_, false) => (Status::Inquiry, self.amount),
        };
        Some(Reported {
            state: DisputeState { status, amount: amount::from_stripe(amount, &self.currency)?.minor },
            intent: self.payment_intent?,
            provider_id: self.id,
            stage: self.status,
        })
    }
}

impl Payments {
    pub async fn look_at_dispute(&self, id: &str) -> Result<()> {
        for _ in 0..TRIES {
            let before = disputes::recorded(&self.db, id).await?;
            let dispute = self.find::<Dispute>(id).await?.filter(|dispute| dispute.livemode == self.stripe.is_live());
            let Some(reported) = dispute.and_then(Dispute::reported) else { return Ok(()) };
            if disputes::record(&self.db, before, &reported).await? {
                return Ok(());
            }
        }
        Err(Error::Unavailable("the dispute kept changing while it was being read".into()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn state(status: &str, currency: &str, movements: &[i64]) -> (Status, i64) {
        let movements =
            Vec::from_iter(movements.iter().map(|amount| json!({ "amount": amount, "currency": currency })));
        let dispute = json!({
            "id": "du_1", "amount": 6000, "currency": "jpy", "status": status, "balance_transactions": movements,
            "payment_intent": "pi_1", "livemode": false,
        });
        let state = Dispute::deserialize(dispute).unwrap().reported().unwrap().state;
        (state.status, state.taken())
    }

    #[test]
    fn the_balance_tells_what_a_dispute_has_taken() {
        assert_eq!(state("warning_needs_response", "jpy", &[]), (Status::Inquiry, 0));
        assert_eq!(state("prevented", "jpy", &[]), (Status::Won, 0));
        assert_eq!(state("prevented", "jpy", &[-6000]), (Status::Lost, 6000));
        assert_eq!(state("lost", "jpy", &[-6000, 2000]), (Status::Lost, 4000));
        assert_eq!(state("won", "jpy", &[-6000]), (Status::Open, 6000));
        assert_eq!(state("under_review", "usd", &[-4010]), (Status::Open, 6000));
        assert_eq!(state("won", "usd", &[-4010, 3990]), (Status::Won, 0));
    }
}
