//! A performance's terms about money, as the API spells them.

use std::collections::BTreeMap;

use base::{Error, Result, msg};
use serde::{Deserialize, Serialize};
use ticketing::{
    pricing,
    pricing::{Method, RefundTerms, Tariff, TaxRate},
    programme::Performance,
};
use utoipa::ToSchema;

/// A kind of ticket besides the standard one.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TicketType {
    name: String,
    /// Category name to price in minor units. It is not sold in a category that this leaves out.
    prices: BTreeMap<String, i64>,
    /// Where they differ on the day of the performance.
    #[serde(default)]
    on_the_day: BTreeMap<String, i64>,
    max_tickets: Option<i32>,
    #[serde(default)]
    desk_only: bool,
    /// Shown to whoever admits the ticket.
    #[serde(default)]
    door_note: String,
}

/// Declares a request's body, and adds the fields about money to it. A struct that refuses unknown fields cannot have
/// another flattened into it.
macro_rules! body_with_tariff {
    ($(#[doc = $about:literal])* pub struct $name:ident { $($own:tt)* }) => {
        $(#[doc = $about])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own)*
            /// All the standard prices that differ on the day of the performance.
            on_the_day: Option<BTreeMap<String, i64>>,
            /// All the types besides the standard one. At most 20.
            ticket_types: Option<Vec<TicketType>>,
            /// For each ticket that has a price.
            ticket_fee: Option<i64>,
            order_fee: Option<i64>,
            /// In percent. Prices include it. 10 for yen and 0 otherwise, until one is given.
            tax_rate: Option<f64>,
            /// That of the tickets, until one is given.
            fee_tax_rate: Option<f64>,
            /// Any of `door`, `card` and `konbini`. `door`, until some are given.
            payment_methods: Option<Vec<String>>,
            /// What the house keeps of each paid ticket that a customer cancels.
            cancel_fee: Option<i64>,
            /// If false, a customer who cancels gets nothing back.
            refundable: Option<bool>,
        }

        impl $name {
            pub fn tariff(&self) -> $crate::api::tariff::Given {
                $crate::api::tariff::Given {
                    on_the_day: self.on_the_day.clone(),
                    ticket_types: self.ticket_types.clone(),
                    ticket_fee: self.ticket_fee,
                    order_fee: self.order_fee,
                    tax_rate: self.tax_rate,
                    fee_tax_rate: self.fee_tax_rate,
                    payment_methods: self.payment_methods.clone(),
                    cancel_fee: self.cancel_fee,
                    refundable: self.refundable,
                }
            }
        }
    };
}
pub(super) use body_with_tariff;

/// What a request gives. What it leaves out stays as it is.
pub struct Given {
    pub on_the_day: Option<BTreeMap<String, i64>>,
    pub ticket_types: Option<Vec<TicketType>>,
    pub ticket_fee: Option<i64>,
    pub order_fee: Option<i64>,
    pub tax_rate: Option<f64>,
    pub fee_tax_rate: Option<f64>,
    pub payment_methods: Option<Vec<String>>,
    pub cancel_fee: Option<i64>,
    pub refundable: Option<bool>,
}

impl Given {
    pub fn applied_to(self, kept: Tariff, has_provider: bool) -> Result<Tariff> {
        let parse = |names: Vec<String>| names.iter().map(|name| Method::parse("payment_methods", name)).collect();
        let methods: Option<Vec<_>> = self.payment_methods.map(parse).transpose()?;
        let is_switched_on = |method: &Method| method.is_online() && !kept.payment_methods.contains(method);
        if !has_provider && methods.iter().flatten().any(is_switched_on) {
            return Err(Error::invalid("payment_methods", msg!("no-provider")));
        }
        let rate = |field, given: Option<f64>| given.map(|percent| TaxRate::from_percent(field, percent)).transpose();
        let is_refundable = self.refundable.unwrap_or(kept.refunds != RefundTerms::Nothing);
        if !is_refundable && self.cancel_fee.is_some_and(|fee| fee != 0) {
            return Err(Error::invalid("cancel_fee", msg!("cancel-fee-without-refund")));
        }
        let cancel_fee = self.cancel_fee.or(kept.refunds.fee()).unwrap_or(0);
        Ok(Tariff {
            on_the_day: self.on_the_day.unwrap_or(kept.on_the_day),
            ticket_types: self
                .ticket_types
                .map_or(kept.ticket_types, |types| types.into_iter().map(Into::into).collect()),
            ticket_fee: self.ticket_fee.unwrap_or(kept.ticket_fee),
            order_fee: self.order_fee.unwrap_or(kept.order_fee),
            tax_rate: rate("tax_rate", self.tax_rate)?.or(kept.tax_rate),
            fee_tax_rate: rate("fee_tax_rate", self.fee_tax_rate)?.or(kept.fee_tax_rate),
            payment_methods: methods.unwrap_or(kept.payment_methods),
            refunds: RefundTerms::keeping(is_refundable.then_some(cancel_fee)),
        })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Tariff)]
pub struct Shown {
    on_the_day: BTreeMap<String, i64>,
    /// Those for the desk only are shown only to operators.
    ticket_types: Vec<TicketType>,
    ticket_fee: i64,
    order_fee: i64,
    /// In percent.
    tax_rate: f64,
    fee_tax_rate: f64,
    payment_methods: Vec<&'static str>,
    cancel_fee: i64,
    refundable: bool,
}

impl Shown {
    pub fn of(performance: &Performance, is_for_operator: bool) -> Self {
        let tariff = performance.terms.tariff.clone();
        let types = tariff.ticket_types.into_iter().filter(|each| is_for_operator || !each.desk_only);
        Self {
            on_the_day: tariff.on_the_day,
            ticket_types: types.map(Into::into).collect(),
            ticket_fee: tariff.ticket_fee,
            order_fee: tariff.order_fee,
            tax_rate: performance.tax_rate().percent(),
            fee_tax_rate: performance.fee_tax_rate().percent(),
            payment_methods: tariff.payment_methods.into_iter().map(Method::name).collect(),
            cancel_fee: tariff.refunds.fee().unwrap_or(0),
            refundable: tariff.refunds != RefundTerms::Nothing,
        }
    }
}

impl From<TicketType> for pricing::TicketType {
    fn from(TicketType { name, prices, on_the_day, max_tickets, desk_only, door_note }: TicketType) -> Self {
        Self { name, prices, on_the_day, max_tickets, desk_only, door_note }
    }
}

impl From<pricing::TicketType> for TicketType {
    fn from(each: pricing::TicketType) -> Self {
        let pricing::TicketType { name, prices, on_the_day, max_tickets, desk_only, door_note } = each;
        Self { name, prices, on_the_day, max_tickets, desk_only, door_note }
    }
}
