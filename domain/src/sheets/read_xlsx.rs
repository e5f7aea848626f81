//! Reading an Excel workbook, cell by cell, in bounded memory.

use std::io::{self, Cursor, Read};

use calamine::{Cell, DataRef, Reader, Xlsx, XlsxError};

use super::{
    Table, Wanted, faulty,
    table::{MAX_COLUMNS, clipped},
};
use crate::{Error, Result};

/// About three times what the largest hall needs.
const MAX_UNPACKED_MB: u64 = 64;

/// Stands for a cell that Excel has made a date of, as it does with "1-2".
pub(crate) const DATE: &str = "(a date)";

pub(crate) fn read_xlsx<const N: usize>(file: &[u8], wanted: &Wanted<N>) -> Result<Table<N>> {
    check_unpacked_size(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;

    let mut found: Option<(String, Table<N>)> = None;
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(unreadable)?,
        };
        let Some(table) =
            wanted.find(lines(std::iter::from_fn(|| cells.next_cell().transpose()), wanted.max_cell), None)?
        else {
            continue;
        };
        if let Some((first, _)) = found {
            return Err(faulty(format!(
                "The sheets “{first}” and “{name}” both hold a list. Put it all on one sheet."
            )));
        }
        found = Some((name, table));
    }
    found.map(|(_, table)| table).ok_or_else(|| wanted.no_header())
}

/// Unpacks into nothing, because the sizes that an archive declares can lie.
fn check_unpacked_size(file: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut room = MAX_UNPACKED_MB * 1024 * 1024;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unreadable)?.take(room + 1);
        let size = io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        room = (room.checked_sub(size))
            .ok_or_else(|| faulty(format!("The workbook unpacks to more than {MAX_UNPACKED_MB} MB.")))?;
    }
    Ok(())
}

fn lines<'a>(
    cells: impl Iterator<Item = Result<Cell<DataRef<'a>>, XlsxError>>,
    max_cell: usize,
) -> impl Iterator<Item = Result<(u64, Vec<String>)>> {
    let mut cells = cells.peekable();
    std::iter::from_fn(move || {
        let row = match cells.peek()? {
            Ok(cell) => cell.get_position().0,
            Err(cause) => return Some(Err(unreadable(cause))),
        };
        let mut line = Vec::new();
        while let Some(Ok(cell)) = cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.get_position().0 == row)) {
            let column = cell.get_position().1 as usize;
            if column < MAX_COLUMNS {
                line.resize(line.len().max(column + 1), String::new());
                line[column] = text_of(cell.get_value(), max_cell);
            }
        }
        Some(Ok((u64::from(row) + 1, line)))
    })
}

fn text_of(value: &DataRef<'_>, most: usize) -> String {
    match value {
        DataRef::String(text) => clipped(text, most),
        DataRef::SharedString(text) => clipped(text, most),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    faulty(format!("The file is not an xlsx workbook: {cause}."))
}
