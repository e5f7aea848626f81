//! Finding seats by what a cell calls them: "C-12, 13", "1階 C列 12番〜14番" or "Stalls, row C, seat 12".

use std::{collections::HashMap, sync::Arc};

use base::{Result, ids::SeatId, msg, text};

use super::{cells, faulty};
use crate::{
    allocations::sheet::cells::name,
    halls::{Layout, Place},
};

const COMMAS: [char; 4] = [',', '、', ';', '・'];
const TILDES: [char; 2] = ['~', '〜'];
const DASHES: [char; 4] = ['-', '–', '−', 'ー'];

/// Positions in the plan. Each seat is there with its zone and without, since a small hall's lists name none.
pub(super) struct SeatNames {
    layout: Arc<Layout>,
    positions: HashMap<String, Vec<usize>>,
}

/// What the line's other cells say. The row may be empty.
#[derive(Clone, Copy)]
struct Within<'a> {
    zone: Option<&'a str>,
    row: &'a str,
}

impl SeatNames {
    pub fn of(layout: Arc<Layout>) -> Self {
        let mut positions = HashMap::<_, Vec<_>>::new();
        for (position, seat) in layout.plan.seats().iter().enumerate().filter(|(_, seat)| !seat.place.is_unreserved()) {
            let Place { zone, row, number, .. } = &seat.place;
            let mut keys = vec![key(&format!("{zone} {row} {number}")), key(&format!("{row} {number}"))];
            keys.dedup();
            keys.into_iter().for_each(|key| positions.entry(key).or_default().push(position));
        }
        Self { layout, positions }
    }

    pub fn find(&self, zone: Option<&str>, row: &str, cell: &str) -> Result<Vec<SeatId>> {
        let row = if row.is_empty() { String::new() } else { name("row", row.to_owned())? };
        let within = Within { zone, row: cells::whole(&row) };
        let cell = name("seat", cell.replace('\n', ","))?.replace(", row", " row").replace(", seat", " seat");
        let unknown = |part: &str| {
            let cell = cells::shown(&[zone.unwrap_or_default(), within.row, part].join(" "));
            faulty(msg!("booking-import-no-such-seat", cell))
        };
        let mut found = Vec::new();
        for part in cell.split(COMMAS).map(str::trim).filter(|part| !part.is_empty()) {
            if let Some(run) = self.run(within, part, found.last().copied())? {
                found.extend(run);
                continue;
            }
            for word in part.split_whitespace() {
                found.extend(self.run(within, word, found.last().copied())?.ok_or_else(|| unknown(part))?);
            }
        }
        if found.is_empty() { Err(unknown(&cell)) } else { Ok(self.layout.ids_at(&found)) }
    }

    /// The parts of a faulty cell that are seats by themselves.
    pub fn find_any(&self, zone: Option<&str>, row: &str, cell: &str) -> Vec<SeatId> {
        text::narrow(cell).split(COMMAS).filter_map(|part| self.find(zone, row, part).ok()).flatten().collect()
    }

    /// One seat, or a range within a row. `before` is the seat that the cell named last.
    fn run(&self, within: Within, text: &str, before: Option<usize>) -> Result<Option<Vec<usize>>> {
        let marks: &[char] = if text.contains(TILDES) {
            &TILDES
        } else if let Some(seat) = self.one(within, text, before)? {
            return Ok(Some(vec![seat]));
        } else if text.matches(DASHES).count() > 1 && !text.contains(|letter: char| letter.is_alphabetic()) {
            // "1-3-5" may be a floor, a row and a seat.
            &[]
        } else {
            &DASHES
        };
        for (at, mark) in text.rmatch_indices(marks) {
            if let Some(first) = self.one(within, &text[..at], before)?
                && let Some(last) = self.one(within, &text[at + mark.len()..], Some(first))?
            {
                return Ok(self.between(first, last));
            }
        }
        Ok(None)
    }

    fn one(&self, Within { zone, row }: Within, text: &str, before: Option<usize>) -> Result<Option<usize>> {
        let is_within = |&seat: &usize| {
            let place = self.place(seat);
            zone.is_none_or(|zone| place.zone == zone) && (row.is_empty() || key(&place.row) == key(row))
        };
        let alike = Vec::from_iter(self.called(&format!("{row} {text}")).filter(is_within));
        let is_near = |seat: &usize| before.is_some_and(|before| self.place(before).zone == self.place(*seat).zone);
        match alike[..] {
            [] => Ok(before.and_then(|before| self.in_the_row_of(before, text))),
            [seat] => Ok(Some(seat)),
            [first, second, ..] => alike.iter().copied().find(is_near).map(Some).ok_or_else(|| {
                let (cell, first, second) = (cells::shown(text), self.place(first), self.place(second));
                faulty(msg!("booking-import-which-seat", cell, first, second))
            }),
        }
    }

    fn between(&self, first: usize, last: usize) -> Option<Vec<usize>> {
        let number = |seat| key(&self.place(seat).number).parse::<u32>().ok();
        let run = (number(first)?..=number(last)?).map(|number| self.in_the_row_of(first, &number.to_string()));
        run.collect::<Option<Vec<_>>>().filter(|run| run.last() == Some(&last))
    }

    fn in_the_row_of(&self, seat: usize, number: &str) -> Option<usize> {
        let Place { zone, row, .. } = self.place(seat);
        let is_in_it = |&other: &usize| (&self.place(other).zone, &self.place(other).row) == (zone, row);
        self.called(&format!("{zone} {row} {number}")).find(is_in_it)
    }

    fn called(&self, name: &str) -> std::vec::IntoIter<usize> {
        self.positions.get(&key(name)).cloned().unwrap_or_default().into_iter()
    }

    fn place(&self, position: usize) -> &Place {
        &self.layout.plan.seats()[position].place
    }
}

/// "C列012番" is "c12".
fn key(name: &str) -> String {
    let folded = text::seat_key(cells::whole(name));
    let (mut key, mut letters) = (String::new(), folded.chars().peekable());
    while let Some(letter) = letters.next() {
        let pads =
            letter == '0' && !key.ends_with(char::is_numeric) && letters.peek().is_some_and(char::is_ascii_digit);
        key.extend((!pads).then_some(letter));
    }
    key
}
