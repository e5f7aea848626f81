//! Money is a whole number of minor units and a currency.

use std::fmt;

use serde::{Deserialize, Serialize};
use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result, messages::Message, msg, text};

/// Low enough that a full house of the largest hall adds up without overflow.
pub const MAX_PRICE: i64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency(iso_currency::Currency);

impl Currency {
    pub fn parse(code: &str) -> Result<Self> {
        iso_currency::Currency::from_code(&code.trim().to_uppercase())
            .map(Self)
            .ok_or_else(|| Error::invalid("currency", msg!("unknown-currency")))
    }

    pub fn code(self) -> &'static str {
        self.0.code()
    }

    pub fn symbol(self) -> String {
        self.0.symbol().symbol
    }

    pub fn decimals(self) -> u32 {
        self.0.exponent().unwrap_or(0).into()
    }

    pub fn amount(self, minor: i64) -> Money {
        Money { minor, currency: self }
    }

    /// Reads an amount as people type it: "6,000", "¥６０００", "12.50". A comma only ever groups
    /// thousands, so "12,50" is refused and not read as 1,250.
    pub fn read(self, typed: &str) -> Option<Money> {
        let typed: String = typed.nfkc().collect();
        let typed = typed.trim().trim_start_matches(&self.symbol()).trim_end_matches('円').trim();
        let (whole, fraction) = typed.split_once('.').unwrap_or((typed, ""));
        let decimals = self.decimals() as usize;
        let well_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
        if whole.is_empty() || !well_grouped || fraction.len() > decimals {
            return None;
        }
        let minor: u32 = format!("{}{fraction:0<decimals$}", whole.replace(',', "")).parse().ok()?;
        Some(self.amount(minor.into()))
    }
}

impl sqlx::Decode<'_, Postgres> for Currency {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self::parse(value.as_str()?)?)
    }
}

/// It displays as in English, for logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Money {
    pub minor: i64,
    pub currency: Currency,
}

impl Money {
    pub fn at_least_zero(self) -> Self {
        self.currency.amount(self.minor.max(0))
    }

    pub fn negated(self) -> Self {
        self.currency.amount(self.minor.saturating_neg())
    }

    /// Without the symbol: "6,000", "-12.50".
    pub fn figure(self) -> String {
        let decimals = self.currency.decimals();
        let (unit, size) = (10_u64.pow(decimals), self.minor.unsigned_abs());
        let whole = format!("{}{}", if self.minor < 0 { "-" } else { "" }, text::grouped(size / unit));
        match decimals as usize {
            0 => whole,
            width => format!("{whole}.{:0width$}", size % unit),
        }
    }

    /// For screen readers, some of which read "¥" as yuan.
    pub fn spoken(self) -> Message {
        msg!("money-spoken", currency = self.currency.code(), symbol = self.currency.symbol(), figure = self.figure())
    }
}

impl fmt::Display for Money {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, figure) = (if self.minor < 0 { "-" } else { "" }, self.figure());
        write!(formatter, "{sign}{}{}", self.currency.symbol(), figure.trim_start_matches('-'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(code: &str, typed: &str) -> Option<String> {
        Currency::parse(code).unwrap().read(typed).map(|money| money.to_string())
    }

    #[test]
    fn amounts_are_read_as_people_type_them() {
        for typed in ["6000", " 6,000 ", "¥6,000", "￥６，０００", "6000円"] {
            assert_eq!(read("JPY", typed).as_deref(), Some("¥6,000"), "{typed}");
        }
        assert_eq!(read("eur", "1,012.5").as_deref(), Some("€1,012.50"));
    }

    #[test]
    fn a_negative_amount_keeps_its_sign_and_its_groups() {
        let shown = |code, minor| Currency::parse(code).unwrap().amount(minor).to_string();
        assert_eq!([shown("JPY", -100_000), shown("EUR", -5)], ["-¥100,000", "-€0.05"]);
    }

    #[test]
    fn doubtful_amounts_are_refused() {
        for (code, typed) in [("EUR", "12,50"), ("EUR", "1.234"), ("JPY", "6.000"), ("JPY", "-1"), ("EUR", "")] {
            assert_eq!(read(code, typed), None, "{typed}");
        }
    }
}
