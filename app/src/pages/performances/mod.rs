//! From a performance's seat map to the confirming button.

mod chart;
pub mod choose;
pub mod review;
mod setbacks;
