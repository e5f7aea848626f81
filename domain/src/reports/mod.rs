//! Reading across subjects.

mod check;
mod sales;

pub use check::{Breach, check};
pub use sales::{Period, Sales, Tally, sales, sales_of_show};
