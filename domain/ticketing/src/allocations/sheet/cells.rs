//! What the cells of a seller's sheet mean.

use std::ops::RangeInclusive;

use base::{Result, sheets, text};
use chrono::{Datelike, NaiveDateTime, Timelike};

use crate::plan_files::seat_list::label;

const NO_MARKS: [&str; 11] = ["", "0", "-", "ー", "n", "no", "false", "sold", "いいえ", "なし", "販売済み"];

/// A row or a seat's number. This sheet has dates, so a "1-2" that Excel has made one of comes as a time.
pub fn name(field: &'static str, cell: String) -> Result<String> {
    let is_a_time = NaiveDateTime::parse_from_str(&cell, "%F %T").is_ok();
    let cell = label(field, if is_a_time { sheets::DATE.to_owned() } else { cell })?;
    text::line(field, &text::narrow(&cell), 200)
}

/// "1-10", "1〜10" or "1番〜10番".
pub fn range(numbers: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = numbers.split_once(['-', '~', '〜', '–', '−', 'ー'])?;
    let [first, last] = [first, last].map(|number| number.trim().trim_end_matches('番').parse().ok());
    Some(first?..=last?).filter(|range| !range.is_empty())
}

/// None for a cell that says that the seat is not returned.
pub fn mark(cell: &str) -> Option<String> {
    // People pick any of the three circles that a Japanese keyboard offers.
    let mark = text::narrow(cell).trim().to_lowercase().replace(['〇', '◯'], "○");
    (!NO_MARKS.contains(&mark.as_str())).then_some(mark)
}

/// A spreadsheet rewrites a date in its own way, so only one that is surely another counts.
pub fn is_another_date(cell: &str, start: NaiveDateTime) -> bool {
    let cell = text::narrow(cell);
    let figures = cell.split(|letter: char| !letter.is_ascii_digit()).filter_map(|figure| figure.parse().ok());
    let figures: Vec<u32> = figures.collect();
    let day = (start.year().unsigned_abs(), start.month(), start.day());
    let is_the_day = match figures[..] {
        [year @ 1000..=9999, month, date, ..] => (year, month, date) == day,
        [first, second, year @ 1000..=9999, ..] => [(year, first, second), (year, second, first)].contains(&day),
        _ => return false,
    };
    let is_the_time = match figures[3..] {
        [0, 0, ..] | [] | [_] => true,
        [hour, minute, ..] => (hour % 12, minute) == (start.hour() % 12, start.minute()),
    };
    !(is_the_day && is_the_time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_known_however_a_spreadsheet_has_rewritten_it() {
        let start = "2027-04-01T19:00:00".parse().unwrap();
        for cell in
            ["2027-04-01 19:00", "２０２７年４月１日(木) 19:00", "4/1/2027 7:00 PM", "2027-04-01 00:00:00", "初日", ""]
        {
            assert!(!is_another_date(cell, start), "{cell}");
        }
        for cell in ["2027/4/2", "2027/4/1 14:00", "02.04.2027 19:00"] {
            assert!(is_another_date(cell, start), "{cell}");
        }
    }
}
