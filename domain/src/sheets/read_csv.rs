//! Reading a CSV file, with whichever separator makes its header.

use super::{
    Table, Wanted, faulty,
    table::{MAX_COLUMNS, clipped},
};
use crate::Result;

pub(crate) fn read_csv<const N: usize>(text: &str, wanted: &Wanted<N>) -> Result<Table<N>> {
    if text.trim().is_empty() {
        return Err(faulty("The file is empty."));
    }
    // The csv crate counts lines by their line feeds.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for separator in *b",;\t|" {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let lines = reader.into_records().map(|record| {
            let record = record.map_err(|cause| faulty(format!("The file is not CSV: {cause}.")))?;
            // A record's position is where the last one ended, before any empty lines.
            let number = record.position().map_or(0, |start| {
                start.line()
                    + text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count() as u64
            });
            Ok((number, record.iter().take(MAX_COLUMNS).map(|cell| clipped(cell, wanted.max_cell)).collect()))
        });
        if let Some(table) = wanted.find(lines, Some(separator.into()))? {
            return Ok(table);
        }
    }
    Err(wanted.no_header())
}
