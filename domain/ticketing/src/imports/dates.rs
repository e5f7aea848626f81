//! Which performance a line is for.

use base::{
    Result,
    hall_time::{GivenTime, HallTime},
    ids::PerformanceId,
    messages::{ToValue, Translated},
    msg,
    sheets::time,
    text,
};
use chrono::{DateTime, Datelike, NaiveTime, TimeDelta, Utc, Weekday};
use sqlx::PgExecutor;

use super::{cells::shown, faulty, sheet::Line};
use crate::programme::Status;

/// A spreadsheet rounds the fraction of a day.
const LEEWAY: TimeDelta = TimeDelta::minutes(1);
/// A date without a year is not taken for one longer ago than this.
const RECENT: TimeDelta = TimeDelta::days(183);

/// Every performance that can still have a customer's details.
pub(super) struct Calendar(Vec<Date>);

struct Date {
    id: PerformanceId,
    starts_at: HallTime,
    title: Translated,
    hall: String,
    status: Status,
    as_of: DateTime<Utc>,
}

struct When {
    time: GivenTime,
    has_year: bool,
}

impl Calendar {
    pub async fn load(db: impl PgExecutor<'_>) -> Result<Self> {
        let rows = sqlx::query!(
            r#"select performance.id, starts_at, time_zone, hall.name, status, now() as "as_of!",
                      translated(title, title_translations) as "title!: Translated"
               from performance join hall on hall.id = hall_id join show on show.id = show_id
               where erased_at is null order by starts_at, performance.id"#
        );
        let dates = rows.fetch_all(db).await?.into_iter().map(|row| Date {
            id: row.id,
            starts_at: row.time_zone.at(row.starts_at),
            title: row.title,
            hall: row.name,
            status: row.status,
            as_of: row.as_of,
        });
        Ok(Self(dates.collect()))
    }

    pub fn find(&self, line: &Line) -> Result<PerformanceId> {
        let when = When::read(&line.date, &line.time)?;
        let is_meant =
            |date: &&Date| when.is(date) && may_name(&line.show, date.titles()) && may_name(&line.hall, [&date.hall]);
        let mut dates = Vec::from_iter(self.0.iter().filter(is_meant));
        prefer(&mut dates, |date| date.titles().any(|title| names(&line.show, title)));
        prefer(&mut dates, |date| names(&line.hall, &date.hall));
        // A cancelled one gives way only to one at its own time. A day alone may still mean the cancelled matinee.
        let live = dates.iter().filter(|date| date.status != Status::Cancelled);
        let live = Vec::from_iter(live.map(|date| date.starts_at.utc()));
        dates.retain(|date| date.status != Status::Cancelled || !live.contains(&date.starts_at.utc()));
        let cell = shown(&[&line.date, &line.time, &line.show, &line.hall].map(String::as_str).join(" "));
        let named = |date: &Date| msg!("title-and-time", title = date.title, time = date.starts_at).to_value();
        match dates[..] {
            [date] => Ok(date.id),
            [] => Err(faulty(msg!("booking-import-no-such-date", cell))),
            [first, second, ..] => {
                Err(faulty(msg!("booking-import-which-date", cell, first = named(first), second = named(second))))
            }
        }
    }
}

impl Date {
    fn titles(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.title.text).chain(self.title.translations.values())
    }
}

fn prefer(dates: &mut Vec<&Date>, is_better: impl Fn(&Date) -> bool) {
    if dates.iter().copied().any(&is_better) {
        dates.retain(|&date| is_better(date));
    }
}

fn names(cell: &str, name: &str) -> bool {
    !cell.is_empty() && text::search_key(cell) == text::search_key(name)
}

/// Another system may have a longer or a shorter name for it. An empty cell names anything.
fn may_name<'a>(cell: &str, names: impl IntoIterator<Item = &'a String>) -> bool {
    let key = text::search_key(cell);
    names.into_iter().map(|name| text::search_key(name)).any(|name| name.contains(&key) || key.contains(&name))
}

impl When {
    fn read(date: &str, clock: &str) -> Result<Self> {
        let unreadable = |cell| faulty(msg!("booking-import-bad-date", cell = shown(cell)));
        if date.is_empty() {
            return Err(faulty(msg!("booking-import-no-date")));
        }
        let day = plain(date);
        let has_year = day.contains('年') || !day.contains('月');
        let time = time::read(&if has_year { day } else { format!("2000年{day}") })
            .map_err(|fault| if fault.id() == "cell-day-or-month" { faulty(fault) } else { unreadable(date) })?;
        let time = match time {
            GivenTime::Local(day) if day.time() == NaiveTime::MIN && !clock.is_empty() => {
                GivenTime::Local(day.date().and_time(time::clock(&plain(clock)).ok_or_else(|| unreadable(clock))?))
            }
            time => time,
        };
        Ok(Self { time, has_year })
    }

    /// A day alone is any of its performances.
    fn is(&self, date: &Date) -> bool {
        let start = date.starts_at.local();
        let given = match self.time {
            GivenTime::Exact(time) => return (time.to_utc() - date.starts_at.utc()).abs() < LEEWAY,
            GivenTime::Local(time) if self.has_year => Some(time),
            GivenTime::Local(time) if date.as_of - date.starts_at.utc() < RECENT => time.with_year(start.year()),
            _ => None,
        };
        given.is_some_and(|given| given == start.date().and_time(NaiveTime::MIN) || (given - start).abs() < LEEWAY)
    }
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
            let time = When::read(date, clock).unwrap().time;
            assert!(matches!(time, GivenTime::Local(time) if time == start), "{date}");
        }
        assert!(When::read("2099/4/5~2099/4/7", "").is_err());
    }
}
