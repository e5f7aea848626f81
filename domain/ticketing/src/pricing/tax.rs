//! The rate of the tax that a price includes.

use std::fmt;

use base::{
    Error, Result,
    money::{Currency, Money},
    msg, text,
};
use serde::{Deserialize, Serialize};

/// In hundredths of a percent. It displays as "10%".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct TaxRate(i32);

const WHOLE: i32 = 10_000;

impl TaxRate {
    /// Japan's consumption tax for yen. Elsewhere, none until the operator gives one.
    pub fn usual(currency: Currency) -> Self {
        Self(if currency.code() == "JPY" { 1000 } else { 0 })
    }

    pub fn from_percent(field: &'static str, percent: f64) -> Result<Self> {
        let hundredths = percent * 100.0;
        if !(0.0..=100.0).contains(&percent) || (hundredths - hundredths.round()).abs() > 1e-6 {
            return Err(Error::invalid(field, msg!("bad-tax-rate")));
        }
        Ok(Self(hundredths.round() as i32))
    }

    /// As people type it: "10", "８％", "5.5 %".
    pub fn parse(field: &'static str, typed: &str) -> Result<Self> {
        let percent = text::narrow(typed).trim().trim_end_matches('%').trim().parse();
        Self::from_percent(field, percent.unwrap_or(f64::NAN))
    }

    pub fn percent(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// The tax that `total` includes, rounded towards zero. An invoice does this once for each rate.
    pub fn within(self, total: Money) -> Money {
        total.currency.amount(total.minor * i64::from(self.0) / i64::from(WHOLE + self.0))
    }
}

impl fmt::Display for TaxRate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}%", self.percent())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_read_as_people_type_it() {
        for (typed, shown) in [("10", "10%"), (" ８％", "8%"), ("5.5 %", "5.5%"), ("0.07", "0.07%")] {
            assert_eq!(TaxRate::parse("tax_rate", typed).unwrap().to_string(), shown);
        }
        for typed in ["", "-1", "101", "8.125", "NaN", "ten"] {
            assert!(TaxRate::parse("tax_rate", typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn the_tax_of_a_refund_mirrors_that_of_its_sale() {
        let yen = Currency::parse("JPY").unwrap();
        let tax = |total| TaxRate::usual(yen).within(yen.amount(total)).minor;
        assert_eq!([tax(1100), tax(6000), tax(-6000), tax(10)], [100, 545, -545, 0]);
    }
}
