//! A hall's plan as a file: a seat list from a spreadsheet, or pretix's JSON.

pub mod import;
pub mod pretix;
pub mod seat_list;
pub mod upload;

use base::messages::Value;

use crate::halls::Plan;

/// What a file of any format is read as.
#[derive(Debug)]
pub struct Imported {
    pub plan: Plan,
    pub warnings: Vec<Value>,
}
