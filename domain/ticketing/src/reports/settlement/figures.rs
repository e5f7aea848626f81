//! The columns of a settlement.

use std::collections::BTreeMap;

use base::{messages::Message, msg};
use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Figure {
    /// Tickets that have a price, whether or not its money has come.
    Paid,
    /// Tickets that have none.
    Invited,
    /// Provisional, or awaiting payment.
    Pending,
    /// Still with an outside seller.
    Allocated,
    /// Free or blocked, on a date that is announced and goes ahead.
    Unsold,
    Attended,

    /// The prices of the paid tickets.
    Sales,
    Discounts,
    Commission,
    /// Fees, and reductions that came with a refund: the rest of the total.
    Other,
    /// The ledger's charges to confirmed and cancelled bookings.
    Total,
    /// Less refunds.
    Received,
    Due,
    /// The ledger's charges for the pending tickets, which are not in the total.
    Unconfirmed,
    /// What has been paid towards those, which is not in what was received.
    Deposits,
}

impl Figure {
    pub const SEATS: [Self; 6] =
        [Self::Paid, Self::Invited, Self::Pending, Self::Allocated, Self::Unsold, Self::Attended];
    pub const MONEY: [Self; 7] =
        [Self::Sales, Self::Discounts, Self::Commission, Self::Other, Self::Total, Self::Received, Self::Due];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("settlement-figure", figure = self.name())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Figures(BTreeMap<Figure, i64>);

impl Figures {
    pub fn get(&self, figure: Figure) -> i64 {
        use Figure::*;
        match figure {
            Other => self.get(Total) - self.get(Sales) - self.get(Discounts) - self.get(Commission),
            Due => self.get(Total) - self.get(Received),
            _ => self.0.get(&figure).copied().unwrap_or_default(),
        }
    }

    pub(super) fn add(&mut self, figure: Figure, amount: i64) {
        *self.0.entry(figure).or_default() += amount;
    }
}
