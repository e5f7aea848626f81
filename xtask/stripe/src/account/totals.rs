//! The money that has moved, as the buyer's bank would tell it.

use serde::Serialize;

use super::{Account, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Totals {
    pub taken: i64,
    /// Without the refunds that failed.
    pub refunded: i64,
    pub payments: usize,
    pub refunds: usize,
    /// Open sessions and unpaid vouchers.
    pub payable: usize,
}

impl Session {
    fn is_for(&self, order: &str) -> bool {
        let purchase = &self.purchase;
        let mut labels = purchase.metadata.values().chain(purchase.intent_metadata.values()).chain(&purchase.reference);
        self.is_named(order) || labels.any(|label| label == order)
    }
}

impl Account {
    /// Of one order, or of all.
    pub fn totals(&self, order: Option<&str>) -> Totals {
        let mut totals = Totals::default();
        for session in self.sessions.iter().filter(|session| order.is_none_or(|order| session.is_for(order))) {
            totals.payable += usize::from(session.payable_until().is_some());
            if session.is_paid() {
                totals.taken += session.purchase.amount;
                totals.payments += 1;
            }
            let refunds = self.refunds.iter().filter(|refund| session.intent_id() == Some(&refund.intent));
            for refund in refunds.filter(|refund| refund.stands()) {
                totals.refunded += refund.amount;
                totals.refunds += 1;
            }
        }
        totals
    }
}
