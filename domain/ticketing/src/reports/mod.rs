//! What has sold, the books, who is coming, and whether the data keeps the booking rules.

mod advances;
pub mod booking_list;
pub mod cash_up;
mod channel;
mod check;
mod dashboard;
mod days;
mod door_list;
mod ledger_file;
mod sales;
pub mod sales_report;
pub mod settlement;
mod span;
mod takings;

pub use advances::{Advance, Advances};
use base::{
    messages::{ToValue, Value},
    msg,
};
pub use channel::{ChannelResults, POSTER, channel_label, dates_of_show};
pub use check::{Breach, check};
pub use dashboard::{Balances, Dashboard, Takings, attendance, dashboard};
pub use days::Days;
pub use door_list::DoorList;
pub use ledger_file::LedgerFile;
pub use sales::{Destination, Period, Sales, Tally, destinations, sales, sales_of_show, seats_awaiting_payment, tally};
pub use span::Span;
pub use takings::takings_of_show;

/// For figures that take several queries and must agree.
async fn begin_snapshot(db: &sqlx::PgPool) -> base::Result<sqlx::PgTransaction<'static>> {
    Ok(db.begin_with("begin isolation level repeatable read read only").await?)
}

/// A deleted account has no name.
fn staff_name(name: &str) -> Value {
    if name.is_empty() { msg!("cash-up-former-staff").to_value() } else { name.to_value() }
}

pub use crate::box_office::printing::DoorOrder;
