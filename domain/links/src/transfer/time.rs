//! A time as a shortener exports it, or as a spreadsheet saves it again.

use base::{hall_time::TimeZone, messages::Message, msg, sheets::time};
use chrono::{DateTime, Datelike, Utc};

use crate::link;

/// Without an offset or "UTC", it is on `clock`.
pub fn parse(cell: &str, clock: TimeZone) -> Result<DateTime<Utc>, Message> {
    let shown = format!("{cell:.40}");
    let time = time::read(cell)?.resolve("time", clock).map_err(|_| msg!("cell-time-clocks-change", cell = shown))?;
    Some(time.utc())
        .filter(|time| link::YEARS.contains(&time.year()))
        .ok_or_else(|| msg!("cell-not-a-time", cell = shown))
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
