//! Reading across subjects.

mod check;
mod dashboard;
mod door_list;
pub mod roll;
mod sales;
pub mod status;

pub use check::{Breach, check};
pub use dashboard::{Dashboard, Takings, attendance, dashboard};
pub use door_list::{DoorList, DoorOrder};
pub use sales::{Period, Sales, Tally, sales, sales_of_show, tally};
