//! The ledger rows that selling and cancelling tickets make. Nothing here reads or writes.

use base::money::Money;

use super::{Booking, Ticket};
use crate::{
    ledger::{Balance, Cause, Kind, Posting, Row},
    pricing::TaxRate,
};

/// What cancelling some tickets does to a booking's money.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cancelling {
    /// By the terms that the customer agreed to.
    pub kept: Money,
    pub refund: Money,
}

pub(super) fn of_ticket(
    posting: Posting,
    cause: Cause,
    ticket: &Ticket,
    fee_tax_rate: TaxRate,
) -> impl Iterator<Item = Row> + use<> {
    let sale = posting
        .charge(Kind::Sale, cause, ticket.price.minor, Some(ticket.id), ticket.tax_rate)
        .less(ticket.discount.minor);
    let fee = posting.charge(Kind::Fee, cause, ticket.fee.minor, Some(ticket.id), fee_tax_rate);
    let seat = ticket.seat_id;
    [sale].into_iter().chain((fee.amount != 0).then_some(fee)).map(move |row| row.in_seat(seat))
}

pub(super) fn of_order(posting: Posting, cause: Cause, fee: Money, fee_tax_rate: TaxRate) -> Option<Row> {
    (fee.minor != 0).then(|| posting.charge(Kind::Fee, cause, fee.minor, None, fee_tax_rate))
}

impl Booking {
    pub fn posting(&self) -> Posting {
        Posting { booking_id: self.id, performance_id: self.performance.id, currency: self.performance.currency }
    }

    /// What live `tickets` are charged. With the last of them comes the order's own fee.
    pub(crate) fn charges_for(&self, tickets: &[&Ticket], cause: Cause) -> Vec<Row> {
        let each = tickets.iter().flat_map(|ticket| of_ticket(self.posting(), cause, ticket, self.fee_tax_rate));
        let are_all = !tickets.is_empty() && tickets.len() == self.live_tickets().count();
        each.chain(of_order(self.posting(), cause, self.fee, self.fee_tax_rate).filter(|_| are_all)).collect()
    }

    /// Takes back what live `tickets` are charged. `by_terms`: the customer cancels, and the house keeps what they
    /// agreed to. That comes only out of what they have paid, so cancelling never makes a debt.
    pub(crate) fn rows_to_end(&self, tickets: &[&Ticket], cause: Cause, by_terms: bool) -> Vec<Row> {
        let charges = self.charges_for(tickets, cause);
        let mut rows: Vec<_> = charges.iter().map(|row| row.reversed()).collect();
        // Staff may have refunded these tickets already, and they must not be paid back twice.
        let taken_back = self.standing_reduction().min(charges.iter().map(|row| row.amount).sum());
        rows.extend((taken_back > 0).then(|| self.reduction(-taken_back)));

        let agreed: i64 = match self.refunds.fee() {
            _ if !by_terms => 0,
            Some(fee) => tickets.iter().map(|ticket| fee.min(ticket.charge().minor)).sum(),
            None => charges.iter().map(|row| row.amount).sum(),
        };
        let kept = agreed.min(self.balance.after(&rows).surplus() - self.balance.surplus());
        rows.extend(
            (kept > 0).then(|| self.posting().charge(Kind::Fee, Cause::CancelFee, kept, None, self.fee_tax_rate)),
        );
        rows
    }

    /// Takes back as much of the fees that were `kept` as is no longer paid for at `balance`, so that they never become
    /// a debt. Staff may have given some back already.
    pub(crate) fn unpaid_cancel_fees(&self, kept: i64, balance: Balance) -> Option<Row> {
        let unpaid = kept.min(-self.standing_reduction()).min(balance.due());
        (unpaid > 0).then(|| self.posting().charge(Kind::Fee, Cause::CancelFee, -unpaid, None, self.fee_tax_rate))
    }

    /// By how much it is charged less than its live tickets cost.
    fn standing_reduction(&self) -> i64 {
        let charges = self.charges_for(&Vec::from_iter(self.live_tickets()), Cause::Order);
        charges.iter().map(|row| row.amount).sum::<i64>() - self.balance.charged
    }

    /// A reduction that staff gave cannot be more than what is left to reduce.
    pub(crate) fn lapsed_reduction(&self, balance: Balance) -> Option<Row> {
        (balance.charged < 0).then(|| self.reduction(balance.charged))
    }

    /// Takes `amount` off the booking, and off no ticket in particular.
    pub(crate) fn reduction(&self, amount: i64) -> Row {
        let tax_rate = self.tickets.first().map_or(self.fee_tax_rate, |ticket| ticket.tax_rate);
        self.posting().charge(Kind::Cancellation, Cause::Goodwill, -amount, None, tax_rate)
    }

    /// For the page that asks before cancelling live `tickets`.
    pub fn cancelling(&self, tickets: &[&Ticket], by_terms: bool) -> Cancelling {
        let rows = self.rows_to_end(tickets, Cause::Cancelled, by_terms);
        let kept = rows.iter().filter(|row| row.cause == Cause::CancelFee).map(|row| row.amount).sum();
        let amount = |minor| self.performance.currency.amount(minor);
        Cancelling { kept: amount(kept), refund: amount(self.balance.after(&rows).surplus()) }
    }
}
