//! A payment as staff type it, and the change that they give.

use base::{
    Error, Result,
    money::{Currency, Money},
    msg,
};
use serde::Deserialize;

use super::Taking;
use crate::{ledger::Tender, orders::Booking};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    method: String,
    amount: String,
    /// The cash that was handed over, if it was not the exact amount.
    handed: String,
    /// In minor units, as the form was drawn.
    due: Option<i64>,
}

impl Entry {
    /// With the change, if what was handed over was typed.
    pub fn read(&self, booking: &Booking) -> Result<(Taking, Option<Money>)> {
        let (tender, currency) = (Tender::parse_by_hand(&self.method)?, booking.performance.currency);
        let amount = read_amount("amount", currency, &self.amount)?;
        let taking = Taking { booking: booking.id, tender, amount: amount.minor, due_seen: self.due };
        if self.handed.trim().is_empty() {
            return Ok((taking, None));
        }
        let handed = read_amount("handed", currency, &self.handed)?;
        if tender != Tender::Cash {
            Err(Error::invalid("handed", msg!("till-change-is-for-cash")))
        } else if handed.minor < amount.minor {
            Err(Error::invalid("handed", msg!("till-handed-too-little", handed, amount)))
        } else {
            Ok((taking, Some(currency.amount(handed.minor - amount.minor))))
        }
    }
}

pub fn read_amount(field: &'static str, currency: Currency, typed: &str) -> Result<Money> {
    let example = currency.amount(3_000).figure();
    currency.read(typed).ok_or_else(|| Error::invalid(field, msg!("till-bad-amount", example)))
}
