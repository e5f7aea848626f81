//! From a performance's seat map to the confirming button.

pub mod choose;
pub mod review;
mod setbacks;
