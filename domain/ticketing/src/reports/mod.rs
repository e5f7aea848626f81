//! What has sold, the books, who is coming, and whether the data keeps the booking rules.

pub mod cash_up;
mod channel;
mod check;
mod dashboard;
mod door_list;
mod ledger_file;
mod sales;
pub mod sales_report;
mod span;

pub use channel::{POSTER, channel_label};
pub use check::{Breach, check};
pub use dashboard::{Dashboard, Standing, Takings, attendance, dashboard};
pub use door_list::{DoorList, DoorOrder};
pub use ledger_file::LedgerFile;
pub use sales::{Period, Sales, Tally, sales, sales_of_show, seats_awaiting_payment, tally};
pub use span::Span;

/// For figures that take several queries and must agree.
async fn begin_snapshot(db: &sqlx::PgPool) -> base::Result<sqlx::PgTransaction<'static>> {
    Ok(db.begin_with("begin isolation level repeatable read read only").await?)
}
