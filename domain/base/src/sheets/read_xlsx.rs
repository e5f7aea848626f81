//! Reading an Excel workbook, cell by cell, in bounded memory.

use std::{
    collections::{BTreeMap, HashMap},
    io::Cursor,
    iter::Peekable,
};

use calamine::{Cell, DataRef, Reader, Xlsx, XlsxError};

use super::{
    Table, Wanted, faulty, serial,
    table::{FURTHER, MAX_COLUMNS, clipped},
    workbook_size,
    workbook_size::unreadable,
};
use crate::{Result, msg};

/// As much as a CSV file can hold. Every cell of a small workbook can share one long text.
const MAX_TEXT_MB: usize = 32;

/// Stands for a cell that Excel has made a date of, as it does with "1-2".
pub const DATE: &str = "(a date)";

const ZIP: &[u8] = b"PK\x03\x04";
/// How an xls workbook begins, and an xlsx one that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(file: &[u8]) -> bool {
    file.starts_with(ZIP) || file.starts_with(COMPOUND_FILE)
}

pub fn read_xlsx<const N: usize>(file: &[u8], wanted: &Wanted<N>) -> Result<Table<N>> {
    if file.starts_with(COMPOUND_FILE) {
        return Err(faulty(msg!("workbook-old-or-locked")));
    }
    workbook_size::check(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let first_day = wanted.has_dates.then(|| if workbook.has_1904_epoch() { serial::DAYS_TO_1904 } else { 0.0 });

    let mut found: Option<(String, Table<N>)> = None;
    for name in workbook.sheet_names() {
        let merges = workbook.merge_cells_by_sheet_name(&name);
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(unreadable)?,
        };
        let merges = merges.map_err(unreadable)?.into_iter().filter(|merge| merge.end.0 > merge.start.0);
        let merges = Merges(merges.map(|merge| ((merge.start.1, merge.start.0), merge.end.0)).collect());
        let lines = Lines {
            cells: std::iter::from_fn(|| cells.next_cell().transpose()).peekable(),
            merges: &merges,
            merging: HashMap::new(),
            first_day,
            max_cell: wanted.max_cell,
            text_bytes: 0,
        };
        let Some(mut table) = wanted.find(lines, None)? else { continue };
        merges.mark(&mut table);
        if let Some((first, _)) = found {
            return Err(faulty(msg!(
                "two-sheets-hold-a-list",
                first = format!("{first:.40}"),
                second = format!("{name:.40}")
            )));
        }
        found = Some((name, table));
    }
    found.map(|(_, table)| table).ok_or_else(|| wanted.no_header())
}

/// The last row of each cell that is merged down, under its column and first row.
struct Merges(BTreeMap<(u32, u32), u32>);

impl Merges {
    fn mark<const N: usize>(&self, table: &mut Table<N>) {
        for index in 1..table.lines.len() {
            let [above, row] = [index - 1, index].map(|index| table.lines[index].number as u32 - 1);
            for (wanted, column) in table.places.into_iter().enumerate() {
                if column.is_some_and(|column| self.joins(column as u32, above, row)) {
                    table.lines[index - 1..=index].iter_mut().for_each(|line| line.merged[wanted] = true);
                }
            }
        }
    }

    fn joins(&self, column: u32, above: u32, row: u32) -> bool {
        self.0.range((column, 0)..=(column, above)).next_back().is_some_and(|(_, &last_row)| last_row >= row)
    }
}

/// A sheet's rows as they are seen: a cell that is merged down stands in each row that it covers.
struct Lines<'a, Cells: Iterator> {
    cells: Peekable<Cells>,
    merges: &'a Merges,
    /// For a column, the last row and the text of its latest merged cell.
    merging: HashMap<usize, (u32, String)>,
    /// None if no date is wanted.
    first_day: Option<f64>,
    max_cell: usize,
    text_bytes: usize,
}

impl<'a, Cells: Iterator<Item = Result<Cell<DataRef<'a>>, XlsxError>>> Iterator for Lines<'_, Cells> {
    type Item = Result<(u64, Vec<String>)>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = match self.cells.peek()? {
            Ok(cell) => cell.get_position().0,
            Err(cause) => return Some(Err(unreadable(cause))),
        };
        let (mut line, mut goes_on) = (Vec::new(), false);
        let is_in_row = |cell: &Cells::Item| cell.as_ref().is_ok_and(|cell| cell.get_position().0 == row);
        while let Some(Ok(cell)) = self.cells.next_if(is_in_row) {
            let column = cell.get_position().1 as usize;
            if column < MAX_COLUMNS {
                let text = self.text_of(cell.get_value());
                if let Some(&last_row) = self.merges.0.get(&(column as u32, row)) {
                    self.merging.insert(column, (last_row, text.clone()));
                }
                put(&mut line, column, text);
            } else {
                goes_on |= !matches!(cell.get_value(), DataRef::Empty);
            }
        }
        // An empty row stays empty, even within a merged cell.
        if line.iter().any(|cell| !cell.is_empty()) {
            self.merging.retain(|_, (last_row, _)| *last_row >= row);
            self.merging.iter().for_each(|(&column, (_, text))| put(&mut line, column, text.clone()));
        }
        self.text_bytes += line.iter().map(String::len).sum::<usize>();
        if self.text_bytes > MAX_TEXT_MB * 1024 * 1024 {
            return Some(Err(faulty(msg!("sheet-too-much-text", max = MAX_TEXT_MB))));
        }
        if goes_on {
            put(&mut line, MAX_COLUMNS, FURTHER.to_owned());
        }
        Some(Ok((u64::from(row) + 1, line)))
    }
}

impl<Cells: Iterator> Lines<'_, Cells> {
    fn text_of(&self, value: &DataRef<'_>) -> String {
        match value {
            DataRef::String(text) => clipped(text, self.max_cell),
            DataRef::SharedString(text) => clipped(text, self.max_cell),
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => as_shown(*number).to_string(),
            DataRef::Bool(truth) => truth.to_string(),
            DataRef::DateTime(days) => (self.first_day)
                .and_then(|first_day| serial::time(first_day + days.as_f64()))
                .map_or_else(|| DATE.to_owned(), |time| time.to_string()),
            DataRef::DateTimeIso(time) if self.first_day.is_some() => clipped(time, self.max_cell),
            DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.to_owned(),
            DataRef::Error(error) => error.to_string(),
            DataRef::Empty => String::new(),
        }
    }
}

/// Excel works to 15 digits, and keeps what it shows as 6,600 as 6600.000000000001.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

fn put(line: &mut Vec<String>, column: usize, text: String) {
    line.resize(line.len().max(column + 1), String::new());
    line[column] = text;
}
