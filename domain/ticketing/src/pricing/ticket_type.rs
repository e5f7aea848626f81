//! A kind of ticket besides the standard one, such as a student's. All kinds share one stock of seats.

use base::{Error, Result, msg, text};
use serde::{Deserialize, Serialize};

use super::{Prices, tariff};
use crate::halls::Category;

/// What programs call the type that has no name of its own.
pub const STANDARD: &str = "standard";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TicketType {
    pub name: String,
    /// It is not sold in a category that this leaves out.
    pub prices: Prices,
    /// Where they differ on the day of the performance.
    pub on_the_day: Prices,
    pub max_tickets: Option<i32>,
    pub desk_only: bool,
    /// For whoever admits it, such as "check student card".
    pub door_note: String,
}

impl TicketType {
    pub(super) fn checked(&self, categories: &[Category]) -> Result<Self> {
        const FIELD: &str = "ticket_types";
        let name = text::optional_line(FIELD, &self.name, 40)?;
        let name = name.ok_or_else(|| Error::invalid(FIELD, msg!("ticket-type-needs-a-name")))?;
        let fault = if self.prices.is_empty() {
            Some(msg!("ticket-type-needs-a-price", name))
        } else if self.max_tickets.is_some_and(|most| most < 1) {
            Some(msg!("ticket-type-bad-limit", name))
        } else {
            tariff::fault_in(&self.prices, categories)
                .or_else(|| tariff::fault_on_the_day(&self.on_the_day, &self.prices))
        };
        if let Some(fault) = fault {
            return Err(Error::invalid(FIELD, fault));
        }
        let door_note = text::optional_line(FIELD, &self.door_note, 100)?.unwrap_or_default();
        Ok(Self { name, door_note, ..self.clone() })
    }
}
