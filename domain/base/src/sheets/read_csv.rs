//! Reading a CSV file, with whichever separator makes its header.

use std::io::{Read, Take};

use super::{
    Table, Wanted, faulty,
    table::{FURTHER, MAX_COLUMNS, clipped},
};
use crate::{Result, msg};

/// Each separator costs the reader eight bytes, so one endless line would cost many times its size.
const MAX_LINE_KB: u64 = 256;

pub fn read_csv<const N: usize>(text: &str, wanted: &Wanted<N>) -> Result<Table<N>> {
    if text.trim().is_empty() {
        return Err(faulty(msg!("file-empty")));
    }
    let mut overlong = None;
    for separator in *b",;\t|" {
        let mut lines = Lines::new(text, separator, wanted.max_cell);
        let table = wanted.find(&mut lines, Some(separator.into()))?;
        overlong = lines.overlong.or(overlong);
        match table {
            Some(table) if lines.overlong.is_none() => return Ok(table),
            Some(_) => break,
            None => {}
        }
    }
    let Some(line) = overlong else { return Err(wanted.no_header()) };
    Err(faulty(msg!("line-too-long", line = line.to_string(), max = MAX_LINE_KB)))
}

/// The lines that have anything in them, up to the first that is too long.
struct Lines<'a> {
    text: &'a [u8],
    reader: csv::Reader<Take<&'a [u8]>>,
    record: csv::StringRecord,
    max_cell: usize,
    /// A place in the text, and the line that it is on.
    counted: (usize, u64),
    overlong: Option<u64>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str, separator: u8, max_cell: usize) -> Self {
        let text = text.as_bytes();
        let reader =
            csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.take(0));
        Self { text, reader, record: csv::StringRecord::new(), max_cell, counted: (0, 1), overlong: None }
    }

    /// The line of the record that follows `end`. The csv crate counts only line feeds, and not empty lines.
    fn line_after(&mut self, end: usize) -> u64 {
        let (text, (from, line)) = (self.text, self.counted);
        let start = end + text[end..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let is_break = |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
        self.counted = (start, line + (from..start).filter(is_break).count() as u64);
        self.counted.1
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<(u64, Vec<String>)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.overlong.is_none() {
            let end = self.reader.position().byte() as usize;
            self.reader.get_mut().set_limit(MAX_LINE_KB * 1024);
            let outcome = self.reader.read_record(&mut self.record);
            match outcome {
                _ if self.reader.get_ref().limit() == 0 => self.overlong = Some(self.line_after(end)),
                Err(cause) => return Some(Err(faulty(msg!("file-not-csv", cause = cause.to_string())))),
                Ok(false) => break,
                Ok(true) if self.record.as_slice().trim().is_empty() => {}
                Ok(true) => {
                    let cells = self.record.iter().take(MAX_COLUMNS).map(|cell| clipped(cell, self.max_cell));
                    let goes_on = self.record.iter().skip(MAX_COLUMNS).any(|cell| !cell.trim().is_empty());
                    let cells = cells.chain(goes_on.then(|| FURTHER.to_owned())).collect();
                    return Some(Ok((self.line_after(end), cells)));
                }
            }
        }
        None
    }
}
