//! A run: many performances of one show in one hall, scheduled at once.

use base::{Error, Result, actor::Actor, ids::PerformanceId, msg};
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Weekday};
use sqlx::PgConnection;
use uuid::Uuid;

use super::NewPerformance;
use crate::{programme::Performance, scheduling};

const MAX_PERFORMANCES: usize = 200;

pub struct Pattern {
    pub first_day: NaiveDate,
    pub last_day: NaiveDate,
    /// None for every day.
    pub weekdays: Vec<Weekday>,
    pub times: Vec<NaiveTime>,
}

impl Pattern {
    /// On the hall's clock, in order.
    pub fn starts(mut self) -> Result<Vec<NaiveDateTime>> {
        if self.last_day < self.first_day {
            return Err(Error::invalid("last_day", msg!("last-day-first")));
        }
        if self.times.is_empty() {
            return Err(Error::invalid("times", msg!("no-times")));
        }
        self.times.sort();
        self.times.dedup();
        let days = self.first_day.iter_days().take_while(|day| *day <= self.last_day);
        let days = days.filter(|day| self.weekdays.is_empty() || self.weekdays.contains(&day.weekday()));
        let starts = days.flat_map(|day| self.times.iter().map(move |time| day.and_time(*time)));
        let starts: Vec<_> = starts.take(MAX_PERFORMANCES + 1).collect();
        check_length(starts.len())?;
        Ok(starts)
    }
}

fn check_length(dates: usize) -> Result<()> {
    match dates {
        0 => Err(Error::invalid("last_day", msg!("no-dates-left"))),
        1..=MAX_PERFORMANCES => Ok(()),
        _ => Err(Error::invalid("last_day", msg!("run-too-long", most = MAX_PERFORMANCES))),
    }
}

/// A date on which the hall is taken is refused, so sending the form twice is harmless.
pub async fn insert(
    tx: &mut PgConnection,
    actor: Actor,
    run: &[NewPerformance],
    copy_of: Option<PerformanceId>,
) -> Result<Vec<Performance>> {
    check_length(run.len())?;

    let mut scheduled = Vec::new();
    for new in run {
        scheduled.push(scheduling::insert(tx, actor, PerformanceId(Uuid::now_v7()), new, copy_of).await?);
    }
    Ok(scheduled)
}
