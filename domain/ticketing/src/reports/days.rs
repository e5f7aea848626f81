//! Days on a clock that a list is narrowed to. Unlike a span's, either end may be open.

use base::{Error, Result, hall_time::TimeZone, msg};
use chrono::{DateTime, Utc};

use super::span::{parse_day, start_of};

#[derive(Clone, Copy, Debug)]
pub struct Days {
    pub start: Option<DateTime<Utc>>,
    /// The first moment that is not in them.
    pub end: Option<DateTime<Utc>>,
}

impl Days {
    /// Both days are in it.
    pub fn parse(from: &str, to: &str, clock: TimeZone) -> Result<Self> {
        let (from, to) = (parse_day("from", from)?, parse_day("to", to)?);
        if from.zip(to).is_some_and(|(from, to)| to < from) {
            return Err(Error::invalid("to", msg!("span-runs-backwards")));
        }
        let [start, end] = [from, to.and_then(|day| day.succ_opt())].map(|day| day.map(|day| start_of(day, clock)));
        Ok(Self { start, end })
    }
}
