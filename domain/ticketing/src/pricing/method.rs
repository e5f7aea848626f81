//! The ways that a customer can choose to pay.

use base::{
    Error, Result,
    hall_time::{GivenTime, TimeZone},
    messages::Message,
    money::{Currency, Money},
    msg,
};
use chrono::{DateTime, Days, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// For paying by card, or for getting a konbini voucher. It is the shortest session that Stripe allows.
pub const TIME_TO_PAY: TimeDelta = TimeDelta::minutes(30);

/// A voucher can be paid until the end of so many days after the one on which it was issued.
pub const KONBINI_DAYS: u64 = 3;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    sqlx::Type,
    strum::IntoStaticStr,
)]
#[sqlx(type_name = "payment_method", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    Card,
    Konbini,
    #[default]
    Door,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Card, Self::Konbini, Self::Door];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("payment-method", method = self.name())
    }

    pub fn parse(field: &'static str, name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|method| method.name() == name);
        known.ok_or_else(|| Error::invalid(field, msg!("unknown-payment-method")))
    }

    pub fn is_online(self) -> bool {
        self != Self::Door
    }

    /// Whether the amount is within the provider's limits.
    pub fn takes(self, amount: Money) -> bool {
        match self {
            Self::Card => Self::online_units(amount.currency)
                .is_some_and(|units| (50..=99_999_999).contains(&amount.minor.saturating_mul(units))),
            Self::Konbini => amount.currency.code() == "JPY" && (120..=300_000).contains(&amount.minor),
            Self::Door => true,
        }
    }

    /// How many of the provider's units make a minor unit. None if it cannot take and refund every amount.
    pub fn online_units(currency: Currency) -> Option<i64> {
        match currency.code() {
            "ISK" | "UGX" => Some(100),
            "BIF" | "CLP" | "DJF" | "GNF" | "JPY" | "KMF" | "KRW" | "PYG" | "RWF" | "VND" | "VUV" | "XAF" | "XOF"
            | "XPF" => Some(1),
            "MGA" => None,
            _ => (currency.decimals() == 2).then_some(1),
        }
    }

    /// The last moment for paying a voucher that is issued at `time`. Its days are Japan's.
    pub fn konbini_due(time: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let day = TimeZone::TOKYO.at(time).local().date() + Days::new(KONBINI_DAYS);
        GivenTime::Local(day.and_hms_opt(23, 59, 59)?).resolve("", TimeZone::TOKYO).ok().map(|due| due.utc())
    }
}
