//! Links as a sheet: our own export, and one importer for it and for other shorteners'.

mod export;
mod import;
mod report;
mod row;
mod time;

pub use report::{Finding, Findings, Report};
