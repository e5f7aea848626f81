//! Finding a table in a sheet: its header, wherever that stands, and the lines under it.

use super::{faulty, on_line};
use crate::{
    Result,
    messages::{Message, ToValue, Value},
    msg, text,
};

/// A title and notes may stand above the header, but not more lines than this.
const HEADER_WITHIN: usize = 50;
/// Cells further right are not read. A line that has any gets one more cell, `FURTHER`.
pub(super) const MAX_COLUMNS: usize = 100;
pub(super) const FURTHER: &str = "…";

pub struct Column {
    /// The first is the one that messages use. Case, width, spaces and punctuation do not matter.
    pub names: &'static [&'static str],
    pub required: bool,
}

impl Column {
    pub const fn optional(names: &'static [&'static str]) -> Self {
        Self { names, required: false }
    }
}

pub struct Wanted<const N: usize> {
    pub columns: [Column; N],
    /// A cell is cut off here. Make it too long for any column, so that such a cell is refused later.
    pub max_cell: usize,
    pub max_lines: usize,
    /// Otherwise a date in a workbook is read as `DATE`.
    pub has_dates: bool,
    pub too_many: fn(usize) -> crate::Error,
}

pub struct Table<const N: usize> {
    /// As the sheet spells them. None for a column that it lacks.
    pub headings: [Option<String>; N],
    pub lines: Vec<Line<N>>,
    /// Headings that name no wanted column.
    pub ignored: Vec<Value>,
    /// Where each wanted column stands.
    pub(super) places: [Option<usize>; N],
}

pub struct Line<const N: usize> {
    /// As an editor or a spreadsheet shows it.
    pub number: u64,
    /// In the order of the wanted columns, trimmed. Empty for a column that the sheet lacks.
    pub cells: [String; N],
    /// Which of them a workbook has merged with another line's.
    pub merged: [bool; N],
}

impl<const N: usize> Wanted<N> {
    /// None if the sheet has no header with the required columns. A workbook has no `separator`.
    pub(super) fn find(
        &self,
        lines: impl Iterator<Item = Result<(u64, Vec<String>)>>,
        separator: Option<char>,
    ) -> Result<Option<Table<N>>> {
        let is_blank = |cells: &Vec<String>| cells.iter().take(MAX_COLUMNS).all(|cell| cell.trim().is_empty());
        let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(|(_, cells)| is_blank(cells)));

        let mut header = None;
        for line in lines.by_ref().take(HEADER_WITHIN) {
            let (number, cells) = line?;
            header = self.places_in(number, &cells)?.map(|places| (places, cells));
            if header.is_some() {
                break;
            }
        }
        let Some((places, headings)) = header else { return Ok(None) };

        let shown = |heading: &str| format!("{:.60}", text::one_line(heading));
        let found = places.map(|place| Some(shown(&headings[place?])));
        let mut table = Table { headings: found, lines: Vec::new(), ignored: Vec::new(), places };
        let keys: Vec<_> = headings.iter().map(|heading| text::search_key(heading)).collect();
        let is_header = |cells: &[String]| {
            let same = |&place: &usize| cells.get(place).is_some_and(|cell| text::search_key(cell) == keys[place]);
            places.iter().flatten().all(same)
        };
        for line in lines {
            let (number, mut cells) = line?;
            cells.truncate(MAX_COLUMNS);
            // A sheet laid out for printing repeats its header on each page.
            if is_header(&cells) {
                continue;
            }
            if let Some(fault) = separator.and_then(|by| badly_split(&cells, headings.len(), by)) {
                return Err(faulty(on_line(number, fault)));
            }
            if table.lines.len() == self.max_lines {
                return Err((self.too_many)(self.max_lines));
            }
            let cell = |place: Option<usize>| Some(super::write_csv::unguarded(cells.get(place?)?.trim()).to_owned());
            let cells = places.map(|place| cell(place).unwrap_or_default());
            table.lines.push(Line { number, cells, merged: [false; N] });
        }
        let unused = headings.iter().take(MAX_COLUMNS).enumerate().filter(|(index, _)| !places.contains(&Some(*index)));
        let unused = unused.map(|(_, heading)| Value::Text(shown(heading))).filter(|heading| !heading.is_empty());
        // At the front, since a long list is cut short.
        let further = (headings.len() > MAX_COLUMNS).then(|| msg!("further-columns", last = MAX_COLUMNS).to_value());
        table.ignored = further.into_iter().chain(unused).collect();
        Ok(Some(table))
    }

    /// Where each column stands, if this line is the header.
    fn places_in(&self, number: u64, cells: &[String]) -> Result<Option<[Option<usize>; N]>> {
        let headings: Vec<_> = cells.iter().map(|cell| text::search_key(cell)).collect();
        let found = self.columns.each_ref().map(|column| {
            let names: Vec<_> = column.names.iter().map(|name| text::search_key(name)).collect();
            (0..headings.len()).filter(|&index| names.contains(&headings[index])).collect::<Vec<_>>()
        });
        if self.columns.iter().zip(&found).any(|(column, places)| column.required && places.is_empty()) {
            return Ok(None);
        }
        if let Some((column, places)) = self.columns.iter().zip(&found).find(|(_, places)| places.len() > 1) {
            let [first, second] = [places[0], places[1]].map(|place| format!("{:.60}", cells[place].trim()));
            return Err(faulty(on_line(number, msg!("column-twice", first, second, field = column.names[0]))));
        }
        Ok(Some(found.map(|places| places.first().copied())))
    }

    pub(super) fn no_header(&self) -> crate::Error {
        let required = self.columns.iter().filter(|column| column.required);
        let names = required.map(|column| msg!("column-names", name = column.names[0], other = column.names[1]));
        let columns = names.reduce(|first, second| msg!("both-columns", first, second));
        faulty(msg!("no-header", lines = HEADER_WITHIN, columns))
    }
}

/// A stray separator shifts cells into the wrong columns, and a stray quotation mark swallows lines.
fn badly_split(cells: &[String], columns: usize, separator: char) -> Option<Message> {
    let is_a_line = |text: &str| text.split(separator).count() >= columns;
    if cells.iter().any(|cell| cell.lines().skip(1).any(is_a_line)) {
        return Some(msg!("cell-runs-on"));
    }
    let extra = cells.iter().skip(columns).find(|cell| !cell.is_empty())?;
    Some(msg!("cell-beyond-headings", cell = format!("{extra:.60}"), separator))
}

/// Cut before it is trimmed, because every cell of a workbook can share one huge text.
pub(super) fn clipped(cell: &str, most: usize) -> String {
    let cell =
        if cell.len() <= most { cell } else { cell.char_indices().nth(most).map_or(cell, |(end, _)| &cell[..end]) };
    let cell = cell.trim();
    if cell.contains('\r') { cell.replace("\r\n", "\n").replace('\r', "\n") } else { cell.to_owned() }
}
