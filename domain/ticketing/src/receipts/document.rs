//! What a receipt says. It is stored as issued, so this JSON is part of the data format.

use base::{
    Result,
    messages::{Message, Value},
    money::Money,
    seller, site_settings,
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

impl Issuer {
    /// The seller, or the site until there is one.
    pub(super) async fn current(db: &mut PgConnection) -> Result<Self> {
        if let Some(seller) = seller::load(&mut *db).await? {
            let contact = [seller.address, seller.phone, seller.email].join("\n");
            return Ok(Self { name: seller.name, contact, invoice_number: seller.invoice_number });
        }
        let site = site_settings::load(db).await?;
        Ok(Self { name: site.name, contact: site.contact, invoice_number: None })
    }
}
