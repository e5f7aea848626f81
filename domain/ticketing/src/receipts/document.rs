//! What a receipt says. It is stored as issued, so this JSON is part of the data format.

use std::collections::BTreeMap;

use base::{
    Result,
    messages::{Message, Value},
    money::Money,
    msg, seller, site_settings,
};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::{ledger::Tender, pricing::TaxRate};

/// It names no customer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub issuer: Issuer,
    pub performance: Value,
    pub sold_on: Message,
    pub contents: Contents,
    /// The numbers of earlier documents for some of the same money. With any, this one is a reissue.
    pub repeats: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issuer {
    pub name: String,
    /// Lines that say how to reach them.
    pub contact: String,
    pub invoice_number: Option<String>,
}

/// The lines, the rates and the handovers each add up to the total.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub total: Money,
    pub lines: Vec<Line>,
    pub rates: Vec<Taxed>,
    pub handovers: Vec<Handover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub what: Message,
    /// None for the line that makes up the difference between the charges and the money.
    pub rate: Option<TaxRate>,
    pub amount: Money,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taxed {
    pub rate: TaxRate,
    pub total: Money,
    /// Which the total includes.
    pub tax: Money,
}

/// A payment, or a refund.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    pub on: Message,
    pub tender: Tender,
    pub amount: Money,
}

pub(super) fn number(reference: &str, ordinal: i32) -> String {
    format!("{reference}-{ordinal}")
}

impl Line {
    /// One line for all the tickets of each price, the dearest first. A negative price is of one that was taken back.
    pub fn by_price(tickets: impl IntoIterator<Item = (Money, TaxRate)>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for (price, rate) in tickets {
            counts.entry((price.minor, rate)).or_insert((price.currency, 0_i64)).1 += 1;
        }
        let lines = counts.into_iter().rev().map(|((minor, rate), (currency, count))| {
            let what = match minor {
                0 => msg!("receipt-item-free-places", count),
                _ => msg!("receipt-item-tickets", price = currency.amount(minor.abs()), count),
            };
            Self { what, rate: Some(rate), amount: currency.amount(minor * count) }
        });
        lines.collect()
    }
}

impl Taxed {
    pub(crate) fn of(rate: TaxRate, total: Money) -> Self {
        Self { rate, total, tax: rate.within(total) }
    }
}

impl Issuer {
    /// The seller, or the site until there is one.
    pub(crate) async fn current(db: &mut PgConnection) -> Result<Self> {
        if let Some(seller) = seller::load(&mut *db).await? {
            let contact = [seller.address, seller.phone, seller.email].join("\n");
            return Ok(Self { name: seller.name, contact, invoice_number: seller.invoice_number });
        }
        let site = site_settings::load(db).await?;
        Ok(Self { name: site.name, contact: site.contact, invoice_number: None })
    }
}
