//! Spreadsheets, in and out, as people really save and open them.

mod encoding;
mod read_csv;
mod read_xlsx;
pub mod serial;
mod table;
pub mod time;
mod workbook_size;
mod write_csv;
mod write_xlsx;

pub use encoding::Encoding;
pub use read_csv::read_csv;
pub use read_xlsx::{DATE, is_workbook, read_xlsx};
pub use table::{Column, Line, Table, Wanted};
use tokio::sync::Semaphore;
pub use write_csv::{Cell, continue_csv, write_csv};
pub use write_xlsx::write_xlsx;

use crate::{Error, Result, messages::Message, msg};

pub const CSV: &str = "text/csv; charset=utf-8";
pub const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/// Reads an upload off the async threads, and one at a time, so that their memory does not add up.
pub async fn in_turn<T: Send + 'static>(read: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let turn = TURN.acquire().await.map_err(Error::internal)?;
    let work = move || {
        let _turn = turn;
        read()
    };
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

/// A fault, with the line of the file that has it.
pub fn on_line(number: u64, fault: Message) -> Message {
    msg!("on-line", line = number.to_string(), fault)
}

fn faulty(message: Message) -> Error {
    Error::invalid("file", message)
}
