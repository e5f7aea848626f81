//! Days on the site's clock, by which the books are kept.

use base::{Error, Result, hall_time::TimeZone, msg, text};
use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveTime, TimeDelta, Utc};
use sqlx::PgPool;

use crate::halls::hall;

const MAX_DAYS: u64 = 366;
/// A school may book more than a year ahead, and a date may be postponed by another.
pub(super) const MAX_DAYS_FOR_ONE_PERFORMANCE: u64 = 3_660;
const USUAL_DAYS: u64 = 30;

/// Both ends are in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub clock: TimeZone,
}

impl Span {
    pub async fn today(db: &PgPool) -> Result<Self> {
        let clock = hall::site_clock(db).await?;
        let now = sqlx::query_scalar!(r#"select now() as "now!""#).fetch_one(db).await?;
        Ok(Self::between(clock, now, now))
    }

    /// Today, if nothing was typed.
    pub(super) async fn day(db: &PgPool, typed: &str) -> Result<Self> {
        let today = Self::today(db).await?;
        let day = parse_day("day", typed)?.unwrap_or(today.to);
        Ok(Self { from: day, to: day, ..today })
    }

    /// Without an end it ends today, and without a beginning it is thirty days long.
    pub async fn parse(db: &PgPool, from: &str, to: &str) -> Result<Self> {
        Self::parse_up_to(db, from, to, MAX_DAYS).await
    }

    pub(super) async fn parse_up_to(db: &PgPool, from: &str, to: &str, most: u64) -> Result<Self> {
        let today = Self::today(db).await?;
        let (from, to) = (parse_day("from", from)?, parse_day("to", to)?.unwrap_or(today.to));
        let from = from.unwrap_or(to - Days::new(USUAL_DAYS - 1));
        if to < from {
            Err(Error::invalid("to", msg!("span-runs-backwards")))
        } else if from + Days::new(most) <= to {
            Err(Error::invalid("from", msg!("span-too-long", most)))
        } else {
            Ok(Self { from, to, ..today })
        }
    }

    pub(super) fn between(clock: TimeZone, first: DateTime<Utc>, last: DateTime<Utc>) -> Self {
        let [from, to] = [first, last].map(|time| clock.at(time).local().date());
        Self { from, to, clock }
    }

    pub(super) fn start(self) -> DateTime<Utc> {
        start_of(self.from, self.clock)
    }

    /// The first moment that is not in it.
    pub(super) fn end(self) -> DateTime<Utc> {
        start_of(self.to + Days::new(1), self.clock)
    }

    /// For SQL's `width_bucket`, which then numbers the days from 1.
    pub(super) fn midnights(self) -> Vec<DateTime<Utc>> {
        self.from.iter_days().take_while(|day| *day <= self.to).map(|day| start_of(day, self.clock)).collect()
    }
}

/// None if nothing was typed.
pub(super) fn parse_day(field: &'static str, typed: &str) -> Result<Option<NaiveDate>> {
    let typed = text::narrow(typed).trim().replace('/', "-");
    match typed.parse::<NaiveDate>() {
        _ if typed.is_empty() => Ok(None),
        Ok(day) if (1970..=9999).contains(&day.year()) => Ok(Some(day)),
        _ => Err(Error::invalid(field, msg!("not-a-day"))),
    }
}

/// Some clocks skip or repeat midnight, so this looks for the day's first quarter of an hour.
pub(super) fn start_of(day: NaiveDate, clock: TimeZone) -> DateTime<Utc> {
    let mut time = day.and_time(NaiveTime::MIN).and_utc() - TimeDelta::days(1);
    while clock.at(time).local().date() < day {
        time += TimeDelta::minutes(15);
    }
    time
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_starts_at_its_first_moment_also_where_midnight_is_skipped_or_repeated() {
        for (zone, day, start) in [
            ("Asia/Tokyo", "2026-04-02", "2026-04-01 15:00"),
            ("Asia/Kathmandu", "2026-04-02", "2026-04-01 18:15"),
            ("America/Havana", "2024-03-10", "2024-03-10 05:00"),
            ("America/Havana", "2024-11-03", "2024-11-03 04:00"),
        ] {
            let found = start_of(day.parse().unwrap(), TimeZone::parse(zone).unwrap());
            assert_eq!(found.format("%F %R").to_string(), start, "{zone}");
        }
    }
}
