//! When a guest's order waits for the code that was mailed to them.

use base::ids::AccountId;
use chrono::TimeDelta;

use super::{Booking, Status};
use crate::{pricing::Method, programme::Performance};

pub const TIME_FOR_CODE: TimeDelta = TimeDelta::minutes(15);

/// A card is paid within minutes, and its money stands in for the code. Any other way would keep seats for days on a
/// stranger's word.
pub fn needs_code(performance: &Performance, method: Method) -> bool {
    method != Method::Card || performance.terms.needs_confirmed_email
}

impl Booking {
    /// Its customer, unless that is a guest.
    pub fn account(&self) -> Option<AccountId> {
        self.customer.filter(|_| self.customer != self.guest)
    }

    pub fn awaits_code(&self) -> bool {
        self.needs_code_to_pay_by(self.method)
    }

    pub fn needs_code_to_pay_by(&self, method: Method) -> bool {
        let needs_code = needs_code(&self.performance, method) || self.balance.due() <= 0;
        self.is_unproved && self.status == Status::AwaitingPayment && needs_code
    }

    pub fn has_lapsed_without_code(&self) -> bool {
        self.is_unproved && self.status == Status::Expired && needs_code(&self.performance, self.method)
    }
}
