//! What a ticket costs, and the ways to pay for it. All prices include tax.

pub mod discount;
mod method;
mod tariff;
mod tax;
mod ticket_type;

pub use discount::{Discount, DiscountCode};
pub use method::{KONBINI_DAYS, Method, TIME_TO_PAY};
pub(crate) use tariff::fault_in;
pub use tariff::{MAX_TICKET_TYPES, Prices, RefundTerms, Tariff};
pub use tax::TaxRate;
pub use ticket_type::{STANDARD, TicketType};
