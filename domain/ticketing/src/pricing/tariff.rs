//! A performance's terms about money, besides its standard prices.

use std::collections::{BTreeMap, HashSet};

use base::{
    Error, Result,
    messages::Message,
    money::{Currency, MAX_PRICE},
    msg, text,
};
use serde::{Deserialize, Serialize};

use super::{Method, STANDARD, TaxRate, TicketType};
use crate::halls::Category;

/// Category name to price in minor units.
pub type Prices = BTreeMap<String, i64>;

pub const MAX_TICKET_TYPES: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tariff {
    /// The standard prices that differ on the day of the performance.
    pub on_the_day: Prices,
    pub ticket_types: Vec<TicketType>,
    /// For each ticket that has a price.
    pub ticket_fee: i64,
    /// For each order with such a ticket.
    pub order_fee: i64,
    /// None: the usual one for the currency.
    pub tax_rate: Option<TaxRate>,
    /// None: that of the tickets.
    pub fee_tax_rate: Option<TaxRate>,
    pub payment_methods: Vec<Method>,
    pub refunds: RefundTerms,
}

/// What a customer who cancels gets back of what they have paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefundTerms {
    #[default]
    Full,
    /// So much for each ticket.
    LessFee(i64),
    Nothing,
}

impl RefundTerms {
    /// From the fee for each ticket. None is all of it.
    pub fn keeping(fee: Option<i64>) -> Self {
        fee.map_or(Self::Nothing, |fee| if fee == 0 { Self::Full } else { Self::LessFee(fee) })
    }

    pub fn fee(self) -> Option<i64> {
        match self {
            Self::Full => Some(0),
            Self::LessFee(fee) => Some(fee),
            Self::Nothing => None,
        }
    }

    pub fn label(self, currency: Currency) -> Message {
        match self {
            Self::Full => msg!("refund-terms-full"),
            Self::LessFee(fee) => msg!("refund-terms-less-fee", fee = currency.amount(fee)),
            Self::Nothing => msg!("refund-terms-nothing"),
        }
    }
}

impl Default for Tariff {
    fn default() -> Self {
        Self {
            on_the_day: Prices::new(),
            ticket_types: Vec::new(),
            ticket_fee: 0,
            order_fee: 0,
            tax_rate: None,
            fee_tax_rate: None,
            payment_methods: vec![Method::Door],
            refunds: RefundTerms::Full,
        }
    }
}

impl Tariff {
    pub fn ticket_type(&self, name: &str) -> Option<&TicketType> {
        self.ticket_types.iter().find(|each| each.name == name)
    }

    /// `prices` are the standard ones.
    pub(crate) fn checked(&self, prices: &Prices, categories: &[Category]) -> Result<Self> {
        if self.ticket_types.len() > MAX_TICKET_TYPES {
            return Err(Error::invalid("ticket_types", msg!("too-many-ticket-types", most = MAX_TICKET_TYPES)));
        }
        let ticket_types: Vec<_> =
            self.ticket_types.iter().map(|each| each.checked(categories)).collect::<Result<_>>()?;
        let mut names = HashSet::from([STANDARD.to_owned()]);
        let twin = ticket_types.iter().find(|each| !names.insert(text::narrow(&each.name).to_lowercase()));
        let fees = [
            ("ticket_fee", self.ticket_fee),
            ("order_fee", self.order_fee),
            ("cancel_fee", self.refunds.fee().unwrap_or(0)),
        ];

        let (field, message) = if let Some(twin) = twin {
            ("ticket_types", msg!("ticket-type-name-taken", name = twin.name))
        } else if prices.is_empty() && ticket_types.iter().any(|each| each.prices.values().any(|&price| price > 0)) {
            ("prices", msg!("standard-prices-missing"))
        } else if let Some(fault) = fault_on_the_day(&self.on_the_day, prices) {
            ("on_the_day", fault)
        } else if let Some((field, _)) = fees.into_iter().find(|(_, fee)| !(0..=MAX_PRICE).contains(fee)) {
            (field, msg!("bad-fee", most = MAX_PRICE))
        } else if self.payment_methods.is_empty() {
            ("payment_methods", msg!("no-payment-method"))
        } else {
            let payment_methods = Method::ALL.into_iter().filter(|each| self.payment_methods.contains(each)).collect();
            return Ok(Self { ticket_types, payment_methods, ..self.clone() });
        };
        Err(Error::invalid(field, message))
    }
}

pub(crate) fn fault_in(prices: &Prices, categories: &[Category]) -> Option<Message> {
    prices.keys().find_map(|name| Category::fault_in(name, categories)).or_else(|| out_of_range(prices))
}

pub(super) fn fault_on_the_day(on_the_day: &Prices, in_advance: &Prices) -> Option<Message> {
    let alone = on_the_day.keys().find(|name| !in_advance.contains_key(*name));
    alone.map(|name| msg!("on-the-day-price-alone", name)).or_else(|| out_of_range(on_the_day))
}

fn out_of_range(prices: &Prices) -> Option<Message> {
    let (name, _) = prices.iter().find(|(_, price)| !(0..=MAX_PRICE).contains(*price))?;
    Some(msg!("bad-price", name, most = MAX_PRICE))
}
