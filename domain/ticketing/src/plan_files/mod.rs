//! A hall's plan as a file: a seat list from a spreadsheet, or pretix's JSON.

pub mod import;
pub mod pretix;
pub mod seat_list;
pub mod upload;
