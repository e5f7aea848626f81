//! What has sold, who is coming, and whether the data keeps the booking rules.

mod check;
mod dashboard;
mod door_list;
mod sales;

pub use check::{Breach, check};
pub use dashboard::{Dashboard, Takings, attendance, dashboard};
pub use door_list::{DoorList, DoorOrder};
pub use sales::{Period, Sales, Tally, sales, sales_of_show, tally};
