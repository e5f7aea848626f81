//! A time as a program exports it, or as a spreadsheet saves it again.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use super::serial;
use crate::{
    hall_time::{GivenTime, HallTime, TimeZone},
    messages::Message,
    msg, text,
};

const YEARS: RangeInclusive<i32> = 1970..=9999;
const WITH_OFFSET: [&str; 5] =
    ["%+", "%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%d %H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M%#z", "%a %b %d %Y %H:%M:%S GMT%z"];
const DAYS: [&str; 9] =
    ["%Y-%m-%d", "%Y年%m月%d日", "%Y.%m.%d", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y"];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// It is local unless it has an offset or "UTC". A day alone stands for its midnight.
pub fn read(cell: &str) -> Result<GivenTime, Message> {
    let shown = format!("{cell:.40}");
    let (cell, is_utc) = cell.strip_suffix(" UTC").map_or((cell, false), |cell| (cell, true));
    let cell = text::narrow(cell).replace('/', "-");
    // JavaScript follows the offset with the zone's name in brackets.
    let bare = cell.split_once(" (").map_or(cell.as_str(), |(time, _)| time);
    let exact = WITH_OFFSET.iter().filter_map(|format| DateTime::parse_from_str(bare, format).ok());
    let plain = DAYS.iter().filter_map(|format| day_and_clock(&cell, format));
    let given = exact.map(GivenTime::Exact).chain(plain.map(GivenTime::Local)).chain(counted(&cell));
    let in_utc = |time: GivenTime| time.resolve("time", TimeZone::UTC).ok().map(HallTime::utc);
    let mut readings =
        given.filter_map(|time| Some((time, in_utc(time)?))).filter(|(_, instant)| YEARS.contains(&instant.year()));

    let (time, instant) = readings.next().ok_or_else(|| msg!("cell-not-a-time", cell = shown))?;
    if readings.any(|(_, other)| other != instant) {
        return Err(msg!("cell-day-or-month", cell = shown));
    }
    Ok(if is_utc { instant.into() } else { time })
}

/// A time of day alone. A spreadsheet keeps it as a fraction of a day, and a workbook gives that a date in 1899.
pub fn clock(cell: &str) -> Option<NaiveTime> {
    let fraction = || serial::time(cell.replace(',', ".").parse().ok().filter(|days| (0.0..1.0).contains(days))?);
    let dated = || NaiveDateTime::parse_from_str(cell, "%F %T").ok();
    written_clock(cell).or_else(|| Some(fraction().or_else(dated)?.time()))
}

fn written_clock(text: &str) -> Option<NaiveTime> {
    CLOCKS.iter().find_map(|format| NaiveTime::parse_from_str(text, format).ok())
}

/// Five digits are a spreadsheet's count of days, and ten are Unix seconds. No year or date is written with either.
fn counted(cell: &str) -> Option<GivenTime> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, "0"));
    match whole.len() {
        _ if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) => None,
        5 => serial::time(format!("{whole}.{fraction}").parse().ok()?).map(GivenTime::Local),
        10 => DateTime::from_timestamp(whole.parse().ok()?, 0).map(GivenTime::from),
        _ => None,
    }
}

fn day_and_clock(cell: &str, day_format: &str) -> Option<NaiveDateTime> {
    let (day, rest) = NaiveDate::parse_and_remainder(cell, day_format).ok()?;
    let clock = match rest {
        "" => NaiveTime::MIN,
        rest => written_clock(rest.strip_prefix([' ', 'T', ','])?.trim_start())?,
    };
    Some(day.and_time(clock))
}
