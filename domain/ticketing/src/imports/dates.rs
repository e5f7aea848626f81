//! Which performance a line is for.

use base::{
    Result,
    hall_time::HallTime,
    ids::PerformanceId,
    messages::{ToValue, Translated},
    msg, text,
};
use chrono::{DateTime, TimeDelta, Utc};
use sqlx::PgExecutor;

use super::{cells::shown, faulty, sheet::Line};
use crate::programme::{Status, written_start::WrittenStart};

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
        let when = WrittenStart::read(&line.date, &line.time).map_err(faulty)?;
        let is_then =
            |date: &Date| when.is(date.starts_at) && (when.has_year || date.as_of - date.starts_at.utc() < RECENT);
        let is_meant =
            |date: &&Date| is_then(date) && may_name(&line.show, date.titles()) && may_name(&line.hall, [&date.hall]);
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
