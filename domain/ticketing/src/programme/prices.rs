//! What a performance charges, as of the moment that it was read.

use base::{Error, Result, money::Money, msg};

use super::Performance;
use crate::pricing::{Method, Prices, STANDARD, TIME_TO_PAY, TaxRate, TicketType};

impl Performance {
    /// Of a standard ticket. None keeps the category's seats off sale.
    pub fn price(&self, category: &str) -> Option<Money> {
        let price = self.current(&self.terms.prices, &self.terms.tariff.on_the_day, category);
        price.or(self.is_free.then(|| self.currency.amount(0)))
    }

    /// None if that type is not sold in the category.
    pub fn price_as(&self, ticket_type: Option<&TicketType>, category: &str) -> Option<Money> {
        let standard = self.price(category)?;
        ticket_type.map_or(Some(standard), |each| self.current(&each.prices, &each.on_the_day, category))
    }

    /// The same by the type's name, or the refusal that says why there is none.
    pub(crate) fn price_of(&self, type_name: Option<&str>, category: &str) -> Result<Money> {
        let known = |name| {
            self.terms.tariff.ticket_type(name).ok_or_else(|| Error::invalid("type", msg!("unknown-ticket-type", name)))
        };
        let unpriced = || {
            Error::invalid("type", msg!("ticket-type-not-in-category", name = type_name.unwrap_or(STANDARD), category))
        };
        self.price_as(type_name.map(known).transpose()?, category).ok_or_else(unpriced)
    }

    /// Of a standard ticket.
    pub fn lowest_price(&self) -> Money {
        let prices = self.terms.prices.keys().filter_map(|category| self.price(category));
        prices.min_by_key(|price| price.minor).unwrap_or(self.currency.amount(0))
    }

    /// A free ticket has none.
    pub fn ticket_fee(&self, price: Money) -> Money {
        self.currency.amount(if price.minor > 0 { self.terms.tariff.ticket_fee } else { 0 })
    }

    pub fn tax_rate(&self) -> TaxRate {
        self.terms.tariff.tax_rate.unwrap_or(TaxRate::usual(self.currency))
    }

    pub fn fee_tax_rate(&self) -> TaxRate {
        self.terms.tariff.fee_tax_rate.unwrap_or(self.tax_rate())
    }

    /// The operator's methods that can take `amount` now. If none can, it is paid at the door.
    pub fn ways_to_pay(&self, amount: Money, has_provider: bool) -> Vec<Method> {
        let voucher_is_in_time =
            Method::konbini_due(self.as_of + TIME_TO_PAY).is_some_and(|due| due < self.starts_at.utc());
        let can_be_used = |method: &Method| match method {
            Method::Door => true,
            Method::Card => has_provider,
            Method::Konbini => has_provider && voucher_is_in_time,
        };
        let offered = self.terms.tariff.payment_methods.iter().copied();
        let ways: Vec<_> = offered.filter(|method| can_be_used(method) && method.takes(amount)).collect();
        if ways.is_empty() { vec![Method::Door] } else { ways }
    }

    fn current(&self, in_advance: &Prices, on_the_day: &Prices, category: &str) -> Option<Money> {
        let today = on_the_day.get(category).filter(|_| self.is_today());
        today.or(in_advance.get(category)).map(|&minor| self.currency.amount(minor))
    }
}
