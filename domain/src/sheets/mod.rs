//! Spreadsheets, in and out, as people really save and open them.

mod encoding;
mod read_csv;
mod read_xlsx;
mod table;
mod write_csv;

pub use encoding::Encoding;
pub(crate) use read_csv::read_csv;
pub(crate) use read_xlsx::{DATE, read_xlsx};
pub(crate) use table::{Column, Line, Table, Wanted};
pub(crate) use write_csv::{Cell, continue_csv, write_csv};

pub const CSV: &str = "text/csv; charset=utf-8";

fn faulty(message: impl Into<String>) -> crate::Error {
    crate::Error::invalid("file", message)
}
