//! A time as a shortener exports it, or as a spreadsheet saves it again.

use base::{
    hall_time::{GivenTime, HallTime, TimeZone},
    messages::Message,
    msg,
    sheets::serial,
    text,
};
use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Utc};

use crate::link;

const WITH_OFFSET: [&str; 4] =
    ["%+", "%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%d %H:%M:%S%.f%#z", "%a %b %d %Y %H:%M:%S GMT%z"];
const DAYS: [&str; 8] =
    ["%Y-%m-%d", "%Y年%m月%d日", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y"];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// Without an offset or "UTC", it is on `clock`.
pub fn parse(cell: &str, clock: TimeZone) -> Result<DateTime<Utc>, Message> {
    let shown = format!("{cell:.40}");
    let (cell, clock) = cell.strip_suffix(" UTC").map_or((cell, clock), |cell| (cell, TimeZone::UTC));
    let cell = text::narrow(cell).replace('/', "-");
    // JavaScript follows the offset with the zone's name in brackets.
    let bare = cell.split_once(" (").map_or(cell.as_str(), |(time, _)| time);
    let exact = WITH_OFFSET.iter().filter_map(|format| DateTime::parse_from_str(bare, format).ok());
    let plain = DAYS.iter().filter_map(|format| day_and_clock(&cell, format));
    let given = exact.map(GivenTime::Exact).chain(plain.map(GivenTime::Local)).chain(counted(&cell));
    let readings: Result<Vec<_>, _> = given.map(|time| time.resolve("time", clock).map(HallTime::utc)).collect();
    let readings = readings.map_err(|_| msg!("cell-time-clocks-change", cell = shown))?;
    let mut readings = readings.into_iter().filter(|time| link::YEARS.contains(&time.year()));

    let time = readings.next().ok_or_else(|| msg!("cell-not-a-time", cell = shown))?;
    readings.all(|other| other == time).then_some(time).ok_or_else(|| msg!("cell-day-or-month", cell = shown))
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
        rest => {
            let rest = rest.strip_prefix([' ', 'T', ','])?.trim_start();
            CLOCKS.iter().find_map(|format| NaiveTime::parse_from_str(rest, format).ok())?
        }
    };
    Some(day.and_time(clock)).filter(|time| link::YEARS.contains(&time.year()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_with_one_meaning_is_read() {
        for cell in [
            "2028-04-05T22:00:00+09:00",
            "2028-04-05T13:00:00",
            "2028/4/5 13:00",
            "2028年4月5日 13:00",
            "05.04.2028 13:00:00",
            "5 Apr 2028 13:00",
            "5-Apr-2028 1:00:00 PM",
            "April 5, 2028, 1:00 pm",
            "2028-04-05T13:00:00+0000",
            "46848.5416666667",
            "46848,5416666667",
            "1838552400",
        ] {
            assert_eq!(
                parse(cell, TimeZone::UTC).map(|time| time.to_string()),
                Ok("2028-04-05 13:00:00 UTC".to_owned()),
                "{cell}"
            );
        }
    }

    #[test]
    fn a_day_is_told_from_a_month_only_where_it_can_be() {
        let day = |cell| parse(cell, TimeZone::UTC).map(|time| time.date_naive().to_string());
        assert_eq!(
            ["25/04/2028", "4/25/2028", "4/4/2028"].map(|cell| day(cell).unwrap()),
            ["2028-04-25", "2028-04-25", "2028-04-04"]
        );
        assert_eq!(day("4/5/2028").unwrap_err().id(), "cell-day-or-month");
        for cell in ["4/5/28", "2028", "280405", "2028-04-05 noon", "2028-04-05 19:00 (JST)"] {
            assert_eq!(day(cell).unwrap_err().id(), "cell-not-a-time", "{cell}");
        }
    }
}
