//! Links as CSV: our own export, and one importer for it and for other shorteners'.

mod export;
mod import;
mod row;
mod time;

pub use import::Report;
