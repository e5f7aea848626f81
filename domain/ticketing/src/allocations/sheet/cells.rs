//! What the cells of a seller's sheet mean.

use std::ops::RangeInclusive;

use base::{Result, hall_time::HallTime, sheets, text};
use chrono::{Datelike, NaiveDateTime, Timelike};

use crate::{
    plan_files::seat_list::label,
    programme::written_start::{self, WrittenStart},
};

/// What a cell under "returned" says.
#[derive(Debug, PartialEq)]
pub enum Mark {
    Empty,
    No,
    Sold,
    /// Sellers use it for a sold seat as well as for a returned one.
    Unclear,
    Returned(String),
}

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

pub fn mark(cell: &str) -> Mark {
    // People pick any of the three circles that a Japanese keyboard offers.
    let mark = text::narrow(cell).trim().to_lowercase().replace(['〇', '◯'], "○");
    match mark.trim_end_matches('み') {
        "" => Mark::Empty,
        "0" | "-" | "ー" | "n" | "no" | "false" | "いいえ" | "なし" | "無" | "無し" => Mark::No,
        "sold" | "sold out" | "販売" | "販売済" | "完売" | "売" | "売済" | "売約" | "売約済" => {
            Mark::Sold
        }
        "×" | "✕" | "済" => Mark::Unclear,
        _ => Mark::Returned(mark),
    }
}

/// A spreadsheet rewrites a date in its own way, so only one that is surely another counts.
pub fn is_another_date(day: &str, clock: &str, start: HallTime) -> bool {
    let is_the_day = WrittenStart::read(day, "").map_or_else(|_| may_be(day, start.local()), |day| day.is(start));
    let minutes_off = written_start::read_clock(clock).map(|clock| (clock - start.local().time()).num_minutes());
    !is_the_day || minutes_off.is_some_and(|minutes| minutes != 0)
}

/// For a date that can be read in several ways, or not at all.
fn may_be(cell: &str, start: NaiveDateTime) -> bool {
    let cell = text::narrow(cell);
    let (day, clock) = cell.split_at(cell.find([' ', '(', '日']).unwrap_or(cell.len()));
    let figures = |part: &str| -> Vec<u32> {
        part.split(|letter: char| !letter.is_ascii_digit()).filter_map(|figure| figure.parse().ok()).collect()
    };
    let is_the_day = |pairs: &[(u32, u32)]| pairs.contains(&(start.month(), start.day()));
    let is_the_day = match figures(day)[..] {
        _ if !day.contains(['/', '-', '.', '月'])
            || day.contains(|letter: char| letter == ':' || letter.is_ascii_alphabetic()) =>
        {
            return true;
        }
        [year @ 1000..=9999, _, _] | [_, _, year @ 1000..=9999] if year != start.year().unsigned_abs() => false,
        [1000..=9999, month, day] => is_the_day(&[(month, day)]),
        [first, second] | [first, second, 1000..=9999] => is_the_day(&[(first, second), (second, first)]),
        [first, second, third] => is_the_day(&[(first, second), (second, first), (second, third)]),
        _ => return true,
    };
    let is_the_time = match figures(clock)[..] {
        [0, 0, ..] | [] | [_] => true,
        [hour, minute, ..] => (hour % 12, minute) == (start.hour() % 12, start.minute()),
    };
    is_the_day && is_the_time
}

#[cfg(test)]
mod tests {
    use base::hall_time::TimeZone;

    use super::*;

    #[test]
    fn a_date_is_known_however_a_spreadsheet_has_rewritten_it() {
        let start = TimeZone::parse("Asia/Tokyo").unwrap().at("2027-04-01T10:00:00Z".parse().unwrap());
        let same = "2027-04-01 19:00|２０２７年４月１日(木) 19:00|4/1/2027 7:00 PM|2027-04-01 00:00:00|初日||4/1|4月1日 19時|R9.4.1|01-Apr-27|46478";
        for cell in same.split('|') {
            assert!(!is_another_date(cell, "", start) && !is_another_date(cell, "19時", start), "{cell}");
            assert!(is_another_date(cell, "14:00", start), "{cell}");
        }
        let others = "2027/4/2|2027/4/1 14:00|02.04.2027 19:00|4月2日(金) 19:00|4/2|4/2/27 19:00|2 Apr 2027|20270402|46479|2027/4/1 14時";
        for cell in others.split('|') {
            assert!(is_another_date(cell, "", start), "{cell}");
        }
    }
}
