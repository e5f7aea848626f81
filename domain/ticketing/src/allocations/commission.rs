//! The share of what it sells that an outside seller keeps.

use std::fmt;

use base::{Error, Result, money::Money, msg, text};
use serde::Serialize;

/// In hundredths of a percent. It displays as "8.8%".
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct Commission(i32);

impl Commission {
    pub fn from_percent(percent: f64) -> Result<Self> {
        let hundredths = percent * 100.0;
        if !(0.0..=100.0).contains(&percent) || (hundredths - hundredths.round()).abs() > 1e-6 {
            return Err(Error::invalid("commission", msg!("bad-commission")));
        }
        Ok(Self(hundredths.round() as i32))
    }

    /// As people type it: "10", "８．８％", or nothing for none.
    pub fn parse(typed: &str) -> Result<Self> {
        match text::narrow(typed).trim() {
            "" => Ok(Self::default()),
            typed => Self::from_percent(typed.trim_end_matches('%').trim().parse().unwrap_or(f64::NAN)),
        }
    }

    pub fn percent(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// Rounded down, once for the whole of `gross`.
    pub fn on(self, gross: Money) -> Money {
        gross.currency.amount(gross.minor * i64::from(self.0) / 10_000)
    }
}

impl fmt::Display for Commission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}%", self.percent())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commission_is_read_as_people_type_it() {
        for (typed, shown) in [("10", "10%"), (" ８．８％", "8.8%"), ("　", "0%"), ("100 %", "100%")] {
            assert_eq!(Commission::parse(typed).unwrap().to_string(), shown);
        }
        for typed in ["%", "-1", "100.01", "8.125", "NaN", "8,8"] {
            assert!(Commission::parse(typed).is_err(), "{typed}");
        }
    }
}
