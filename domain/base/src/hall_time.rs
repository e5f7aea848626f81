//! Times are stored as instants, and typed and shown on the hall's clock.

use std::fmt;

use chrono::{
    DateTime, Datelike, FixedOffset, MappedLocalTime, NaiveDate, NaiveDateTime, SecondsFormat, TimeDelta, Utc,
};
use chrono_tz::Tz;
use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef};

use crate::{
    Error, Result,
    messages::{Language, Message, ToValue, Value},
    msg,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeZone(Tz);

impl TimeZone {
    pub const UTC: Self = Self(Tz::UTC);
    pub const TOKYO: Self = Self(Tz::Asia__Tokyo);

    pub fn parse(name: &str) -> Result<Self> {
        Self::all()
            .find(|zone| zone.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| Error::invalid("time_zone", msg!("unknown-time-zone")))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        chrono_tz::TZ_VARIANTS.into_iter().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn at(self, instant: DateTime<Utc>) -> HallTime {
        HallTime(instant.with_timezone(&self.0))
    }
}

impl sqlx::Decode<'_, Postgres> for TimeZone {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(value.as_str()?.parse()?))
    }
}

/// A time as someone gave it. Without an offset it is local to the hall.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub enum GivenTime {
    Exact(DateTime<FixedOffset>),
    Local(NaiveDateTime),
    /// So long before a local time, whatever the clocks do between.
    Before(NaiveDateTime, TimeDelta),
}

impl GivenTime {
    pub fn parse(field: &'static str, typed: &str) -> Result<Self> {
        let typed = typed.trim().replacen(' ', "T", 1);
        let exact =
            || DateTime::parse_from_rfc3339(&typed).or_else(|_| DateTime::parse_from_str(&typed, "%Y-%m-%dT%H:%M%#z"));
        let local = || typed.parse().or_else(|_| NaiveDateTime::parse_from_str(&typed, "%Y-%m-%dT%H:%M"));
        match (exact(), local()) {
            (Ok(time), _) if (1970..9999).contains(&time.year()) => Ok(Self::Exact(time)),
            (_, Ok(time)) if (1970..9999).contains(&time.year()) => Ok(Self::Local(time)),
            _ => Err(Error::invalid(field, msg!("not-a-time"))),
        }
    }

    pub fn resolve(self, field: &'static str, zone: TimeZone) -> Result<HallTime> {
        let local = match self {
            Self::Exact(time) => return Ok(zone.at(time.to_utc())),
            Self::Before(local, lead) => {
                return Ok(zone.at(Self::Local(local).resolve(field, zone)?.utc() - lead));
            }
            Self::Local(local) => local,
        };
        let (time, name) = (local.format("%Y-%m-%d %H:%M").to_string(), zone.name());
        match local.and_local_timezone(zone.0) {
            MappedLocalTime::Single(time) => Ok(HallTime(time)),
            MappedLocalTime::Ambiguous(..) => Err(Error::invalid(field, msg!("time-repeats", time, zone = name))),
            MappedLocalTime::None => Err(Error::invalid(field, msg!("time-is-skipped", time, zone = name))),
        }
    }
}

impl From<DateTime<Utc>> for GivenTime {
    fn from(instant: DateTime<Utc>) -> Self {
        Self::Exact(instant.fixed_offset())
    }
}

/// An instant on a hall's clock. In English it reads "Thu 1 Apr 2027, 19:00", and displays so in logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HallTime(DateTime<Tz>);

impl HallTime {
    pub fn utc(self) -> DateTime<Utc> {
        self.0.to_utc()
    }

    pub fn local(self) -> NaiveDateTime {
        self.0.naive_local()
    }

    pub fn rfc3339(self) -> String {
        self.0.to_rfc3339_opts(SecondsFormat::Secs, false)
    }

    /// For programs and form fields. People are shown one of the messages below.
    pub fn format(self, pattern: &str) -> String {
        self.0.format(pattern).to_string()
    }

    /// "19:00".
    pub fn clock(self) -> String {
        self.format("%H:%M")
    }

    /// "Thursday".
    pub fn weekday(self) -> Message {
        msg!("weekday-long", weekday = self.0.weekday().number_from_monday())
    }

    /// "Thu 1 Apr".
    pub fn day(self) -> Message {
        day(self.0.date_naive())
    }

    /// "Thu 1 Apr, 19:00".
    pub fn without_year(self) -> Message {
        msg!("date-and-time", date = self.day(), clock = self.clock())
    }

    /// "Thu 1 Apr 2027".
    pub fn date(self) -> Message {
        date(self.0.date_naive())
    }
}

/// "Thu 1 Apr".
pub fn day(date: NaiveDate) -> Message {
    msg!("day", weekday = date.weekday().number_from_monday(), day = date.day(), month = date.month())
}

/// "Thu 1 Apr 2027".
pub fn date(date: NaiveDate) -> Message {
    msg!("date", day = day(date), year = date.year().to_string())
}

/// "Thu 1 Apr 2027, 19:00".
pub fn in_full(time: NaiveDateTime) -> Message {
    msg!("date-and-time", date = date(time.date()), clock = time.format("%H:%M").to_string())
}

impl ToValue for HallTime {
    fn to_value(&self) -> Value {
        Value::Time { at: self.0.fixed_offset() }
    }
}

impl fmt::Display for HallTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Language::english().say(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(typed: &str, zone: &str) -> Result<String> {
        let time = GivenTime::parse("at", typed)?.resolve("at", TimeZone::parse(zone)?)?;
        Ok(time.utc().format("%F %R").to_string())
    }

    #[test]
    fn a_local_time_takes_the_offset_of_its_own_date() {
        assert_eq!(resolve("2027-03-28 19:00", "Europe/Berlin").unwrap(), "2027-03-28 17:00");
        assert_eq!(resolve("2027-03-27T19:00:00", "Europe/Berlin").unwrap(), "2027-03-27 18:00");
        assert_eq!(resolve("2027-04-01T10:00", "asia/tokyo").unwrap(), "2027-04-01 01:00");
    }

    #[test]
    fn an_offset_wins_over_the_hall() {
        for typed in ["2027-04-01T10:00:00+01:00", "2027-04-01T10:00+01:00", "2027-04-01T09:00Z"] {
            assert_eq!(resolve(typed, "Asia/Tokyo").unwrap(), "2027-04-01 09:00");
        }
    }

    #[test]
    fn a_time_that_a_clock_change_skips_or_repeats_is_refused() {
        let refusal = |typed| resolve(typed, "Europe/Berlin").unwrap_err().to_string();
        assert!(refusal("2027-03-28 02:30").contains("does not exist in Europe/Berlin"));
        assert!(refusal("2027-10-31 02:30").contains("happens twice"));
    }
}
