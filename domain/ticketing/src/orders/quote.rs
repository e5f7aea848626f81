//! Seats at their prices. The review page shows a quote, and a booking stores one.

use std::collections::{BTreeMap, HashMap};

use base::{
    Result,
    error::Refusal,
    ids::{DiscountCodeId, PresaleCodeId, SeatId},
    money::Money,
    msg,
};
use serde::Serialize;

use super::{Agreement, Answer, IdempotencyKey, Replies};
use crate::{
    halls::{Mark, Place, Seat},
    pricing::{DiscountCode, Method, STANDARD, TaxRate, discount},
    programme::Performance,
};

/// What a buyer chooses besides the seats.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Choices {
    /// For the seats that are not to be standard.
    types: BTreeMap<SeatId, String>,
    /// Folded. A discount code, or else a presale's.
    code: Option<String>,
    /// Folded. A presale's code, where `code` may be for a discount as well.
    #[serde(skip)]
    presale: Option<String>,
    pub method: Method,
    #[serde(skip_serializing_if = "Replies::is_empty")]
    pub replies: Replies,
    /// For the seats that staff sell at a price of their own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) agreed_prices: BTreeMap<SeatId, AgreedPrice>,
}

/// A group's, a guest's or an outside seller's, or what a ticket was sold at. No fee is added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct AgreedPrice {
    pub price: i64,
    /// What an outside seller keeps of it, or what a code took off it.
    pub discount: i64,
}

impl Choices {
    pub(super) const NONE: Self = Self {
        types: BTreeMap::new(),
        code: None,
        presale: None,
        method: Method::Door,
        replies: Replies::NONE,
        agreed_prices: BTreeMap::new(),
    };

    /// An empty type is the standard one, and an empty code is none.
    pub fn new(types: impl IntoIterator<Item = (SeatId, String)>, code: &str, method: Method) -> Self {
        let types = types.into_iter().filter(|(_, name)| !name.is_empty() && name != STANDARD).collect();
        Self { types, code: (!code.trim().is_empty()).then(|| discount::fold(code)), method, ..Self::NONE }
    }

    /// An empty code is none.
    pub fn with_presale(self, code: &str) -> Self {
        Self { presale: (!code.trim().is_empty()).then(|| discount::fold(code)), ..self }
    }

    /// The same choices for the places that stand in for those that were named.
    pub(super) fn moved(&self, instead: &HashMap<SeatId, SeatId>) -> Self {
        let to = |seat| *instead.get(seat).unwrap_or(seat);
        Self {
            types: self.types.iter().map(|(seat, name)| (to(seat), name.clone())).collect(),
            agreed_prices: self.agreed_prices.iter().map(|(seat, &price)| (to(seat), price)).collect(),
            ..self.clone()
        }
    }

    pub fn presale(&self) -> Option<&str> {
        self.presale.as_deref().or(self.code())
    }

    pub fn type_of(&self, seat: SeatId) -> Option<&str> {
        self.types.get(&seat).map(String::as_str)
    }

    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        self.types.values().map(String::as_str)
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// Stored keys have the fingerprint of `request` alone where nothing else was chosen.
    /// A presale's code that the browser has kept is no choice, and may be gone when the order is sent again.
    pub(crate) fn fingerprint_with(&self, request: impl Serialize) -> Result<Vec<u8>> {
        if *self == (Self { presale: self.presale.clone(), ..Self::default() }) {
            IdempotencyKey::fingerprint(&request)
        } else {
            IdempotencyKey::fingerprint(&(request, self))
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub seat: SeatId,
    pub place: Place,
    pub category: String,
    pub mark: Option<Mark>,
    /// None: standard.
    pub ticket_type: Option<String>,
    pub price: Money,
    pub discount: Money,
    pub fee: Money,
    pub tax_rate: TaxRate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub lines: Vec<Line>,
    /// For the order as a whole.
    pub fee: Money,
    pub discount_code: Option<DiscountCodeId>,
    pub discount_percent: Option<i32>,
    /// Only if the sale needed it.
    pub presale_code: Option<PresaleCodeId>,
    /// Empty in a preview.
    pub answers: Vec<Answer>,
}

impl Quote {
    /// In the order of `seats`. A seat without a price is refused, to the desk too.
    pub fn of<'a>(
        performance: &Performance,
        seats: impl IntoIterator<Item = (SeatId, &'a Seat)>,
        choices: &Choices,
    ) -> Result<Self> {
        let line = |(id, seat)| Line::of(performance, id, seat, choices);
        let lines: Vec<_> = seats.into_iter().map(line).collect::<Result<_>>()?;
        let has_no_fee =
            lines.iter().all(|line| line.price.minor == 0 || choices.agreed_prices.contains_key(&line.seat));
        let fee = performance.currency.amount(if has_no_fee { 0 } else { performance.terms.tariff.order_fee });
        Ok(Self { lines, fee, discount_code: None, discount_percent: None, presale_code: None, answers: Vec::new() })
    }

    pub(super) fn less(mut self, code: &DiscountCode) -> Self {
        let shares = code.discount.shares(&Vec::from_iter(self.lines.iter().map(|line| line.price.minor)));
        self.lines.iter_mut().zip(shares).for_each(|(line, share)| line.discount.minor = share);
        Self { discount_code: Some(code.id), discount_percent: code.discount.percent(), ..self }
    }

    pub fn seats(&self) -> Vec<SeatId> {
        self.lines.iter().map(|line| line.seat).collect()
    }

    pub fn discount(&self) -> Money {
        self.fee.currency.amount(self.lines.iter().map(|line| line.discount.minor).sum())
    }

    /// The order's, and those of its tickets.
    pub fn fees(&self) -> Money {
        self.fee.currency.amount(self.fee.minor + self.lines.iter().map(|line| line.fee.minor).sum::<i64>())
    }

    pub fn total(&self) -> Money {
        let prices: i64 = self.lines.iter().map(|line| line.price.minor).sum();
        self.fee.currency.amount(prices - self.discount().minor + self.fees().minor)
    }

    /// What a buyer who accepts this agrees to.
    pub fn agreement(&self, performance: &Performance) -> Agreement {
        let mut marks: Vec<_> = self.lines.iter().filter_map(|line| Some((line.seat, line.mark?))).collect();
        marks.sort_by_key(|&(seat, _)| seat);
        Agreement {
            total: Some(self.total().minor),
            starts_at: Some(performance.starts_at.utc()),
            cancel_until: Some(performance.cancel_deadline().utc()),
            refunds: Some(performance.terms.tariff.refunds),
            marks: Some(marks),
        }
    }
}

impl Line {
    fn of(performance: &Performance, id: SeatId, seat: &Seat, choices: &Choices) -> Result<Self> {
        let (Seat { place, category, mark, .. }, type_name) = (seat, choices.type_of(id));
        let amount = |minor| performance.currency.amount(minor);
        let (price, discount, fee) = match choices.agreed_prices.get(&id) {
            Some(agreed) => (amount(agreed.price), amount(agreed.discount), amount(0)),
            None if performance.price(category).is_none() => {
                return Err(Refusal::NoPrice.because(msg!("seat-awaits-price", place, category)));
            }
            None => {
                let price = performance.price_of(type_name, category)?;
                (price, amount(0), performance.ticket_fee(price))
            }
        };
        Ok(Self {
            seat: id,
            place: place.clone(),
            category: category.clone(),
            mark: *mark,
            ticket_type: type_name.map(str::to_owned),
            price,
            discount,
            fee,
            tax_rate: performance.tax_rate(),
        })
    }
}
