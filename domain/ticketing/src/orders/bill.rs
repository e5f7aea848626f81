//! The lines that a customer reads between their tickets' prices and the total.

use base::{
    messages::{Message, Value},
    money::Money,
    msg,
};

use super::{Booking, Quote, Ticket};

impl Quote {
    /// With the prices, they add up to the total.
    pub fn extras(&self) -> Vec<(Message, Money)> {
        unless_zero([(msg!("bill-discount"), self.discount().negated()), (msg!("bill-fees"), self.fees())])
    }
}

impl Booking {
    /// With the prices of the live tickets, they add up to the total.
    pub fn extras(&self) -> Vec<(Message, Money)> {
        let live: Vec<_> = self.live_tickets().collect();
        let mut extras = self.extras_of(&live);
        let listed: i64 =
            live.iter().map(|ticket| ticket.price.minor).chain(extras.iter().map(|(_, amount)| amount.minor)).sum();
        let rest = self.performance.currency.amount(self.total().minor - listed);
        let label = if rest.minor > 0 { msg!("bill-cancel-fee") } else { msg!("bill-reduction") };
        extras.extend(unless_zero([(label, rest)]));
        extras
    }

    /// Of some live tickets. With the last of them comes the order's own fee.
    pub fn extras_of(&self, tickets: &[&Ticket]) -> Vec<(Message, Money)> {
        let are_all = !tickets.is_empty() && tickets.len() == self.live_tickets().count();
        let discount: i64 = tickets.iter().map(|ticket| ticket.discount.minor).sum();
        let fees = tickets.iter().map(|ticket| ticket.fee.minor).chain(are_all.then_some(self.fee.minor)).sum();
        let amount = |minor| self.performance.currency.amount(minor);
        unless_zero([(msg!("bill-discount"), amount(-discount)), (msg!("bill-fees"), amount(fees))])
    }

    /// None where there is only the standard type.
    pub fn shown_type(&self, ticket: &Ticket) -> Option<Value> {
        (ticket.ticket_type.is_some() || !self.performance.terms.tariff.ticket_types.is_empty())
            .then(|| ticket.type_name())
    }

    /// The terms for refunds, if they can come to matter.
    pub fn refund_terms(&self) -> Option<Message> {
        (self.balance.paid > 0 || self.method.is_online()).then(|| self.refunds.label(self.performance.currency))
    }
}

fn unless_zero(lines: impl IntoIterator<Item = (Message, Money)>) -> Vec<(Message, Money)> {
    lines.into_iter().filter(|(_, amount)| amount.minor != 0).collect()
}
