//! A performance's start, as a flyer or somebody's sheet writes it.

use base::{
    hall_time::{GivenTime, HallTime},
    messages::Message,
    msg,
    sheets::time,
    text,
};
use chrono::{Datelike, NaiveTime, TimeDelta, Weekday};

/// A spreadsheet rounds the fraction of a day.
const LEEWAY: TimeDelta = TimeDelta::minutes(1);

pub struct WrittenStart {
    time: GivenTime,
    pub has_year: bool,
}

impl WrittenStart {
    pub fn read(date: &str, clock: &str) -> Result<Self, Message> {
        let unreadable = |cell| msg!("booking-import-bad-date", cell = format!("{:.60}", text::one_line(cell)));
        if date.is_empty() {
            return Err(msg!("booking-import-no-date"));
        }
        let day = plain(date);
        let has_year = day.contains('年') || !day.contains('月');
        let time = time::read(&if has_year { day } else { format!("2000年{day}") })
            .map_err(|fault| if fault.id() == "cell-day-or-month" { fault } else { unreadable(date) })?;
        let time = match time {
            GivenTime::Local(day) if day.time() == NaiveTime::MIN && !clock.is_empty() => {
                GivenTime::Local(day.date().and_time(read_clock(clock).ok_or_else(|| unreadable(clock))?))
            }
            time => time,
        };
        Ok(Self { time, has_year })
    }

    /// A day alone is any of its performances.
    pub fn is(&self, starts_at: HallTime) -> bool {
        let start = starts_at.local();
        let given = match self.time {
            GivenTime::Exact(time) => return (time.to_utc() - starts_at.utc()).abs() < LEEWAY,
            GivenTime::Local(time) if self.has_year => Some(time),
            GivenTime::Local(time) => time.with_year(start.year()),
            GivenTime::Before(..) => None,
        };
        given.is_some_and(|given| given == start.date().and_time(NaiveTime::MIN) || (given - start).abs() < LEEWAY)
    }
}

pub fn read_clock(cell: &str) -> Option<NaiveTime> {
    time::clock(&plain(cell))
}

/// "2027年4月1日(木)19時開演" as "2027年4月1日 19:00", and "Thu 1 Apr 2027" without its weekday.
fn plain(cell: &str) -> String {
    let mut cell = text::narrow(cell);
    if let Some((before, (aside, after))) =
        cell.split_once('(').and_then(|(day, rest)| Some((day, rest.split_once(')')?)))
    {
        // Brackets hold a weekday or the time of the doors, unless theirs is the only time.
        let has_clock = |part: &str| part.contains([':', '時']);
        let is_the_start = has_clock(aside) && !has_clock(before) && !has_clock(after);
        let clock = if is_the_start { aside.trim_start_matches(|letter: char| !letter.is_ascii_digit()) } else { "" };
        cell = format!("{before} {clock} {after}");
    }
    if let Some((before, after)) = cell.split_once('曜') {
        let day = before.strip_suffix(['日', '月', '火', '水', '木', '金', '土']).unwrap_or(before);
        cell = format!("{day} {}", after.trim_start_matches('日'));
    }
    if cell.bytes().take_while(u8::is_ascii_digit).count() == 8 {
        cell = format!("{}-{}-{}", &cell[..4], &cell[4..6], &cell[6..]);
    }
    let spellings = [("開演", ""), ("時半", ":30"), ("時", ":"), ("分", ""), ("日", "日 ")];
    let cell = spellings.into_iter().fold(cell, |cell, (written, plain)| cell.replace(written, plain));
    let until = cell.split_once(['~', '〜']).filter(|(start, _)| start.contains(':'));
    let start = until.map_or(cell.as_str(), |(start, _)| start);
    let words = start.split_whitespace().filter(|word| word.trim_end_matches(',').parse::<Weekday>().is_err());
    let cell = Vec::from_iter(words).join(" ");
    if cell.ends_with(':') { cell + "00" } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_read_as_a_flyer_or_a_spreadsheet_writes_it() {
        let start: chrono::NaiveDateTime = "2099-04-05T19:00:00".parse().unwrap();
        for (date, clock) in [
            ("2099年4月5日日曜日", "19時～"),
            ("20990405", "19:00〜21:00"),
            ("2099/4/5（日 19:00）", ""),
            ("2099/4/5 19:00 (開場18:30)", ""),
        ] {
            let time = WrittenStart::read(date, clock).unwrap().time;
            assert!(matches!(time, GivenTime::Local(time) if time == start), "{date}");
        }
        assert!(WrittenStart::read("2099/4/5~2099/4/7", "").is_err());
    }
}
