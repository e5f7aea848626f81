//! The days and times from which a run's dates are picked, and which of them its hall can take.

use base::{
    Error, Result,
    actor::{Actor, Role},
    hall_time::GivenTime,
    messages::Translated,
    msg,
};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use sqlx::PgPool;

use crate::halls::Hall;

pub const MAX_CELLS: usize = 1000;

pub struct Grid {
    times: Vec<NaiveTime>,
    starts: Vec<NaiveDateTime>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// On the hall's clock.
    pub start: NaiveDateTime,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Past,
    /// The clocks skip or repeat that time.
    ClockChange,
    /// By a show of this title, if it is one that the actor may see.
    Taken(Option<Translated>),
}

impl Grid {
    pub fn new(first_day: NaiveDate, last_day: NaiveDate, mut times: Vec<NaiveTime>) -> Result<Self> {
        if last_day < first_day {
            return Err(Error::invalid("last_day", msg!("last-day-first")));
        }
        if times.is_empty() {
            return Err(Error::invalid("times", msg!("no-times")));
        }
        times.sort();
        times.dedup();
        let days = first_day.iter_days().take_while(|day| *day <= last_day);
        let starts = days.flat_map(|day| times.iter().map(move |time| day.and_time(*time)));
        let starts: Vec<_> = starts.take(MAX_CELLS + 1).collect();
        if starts.len() > MAX_CELLS {
            return Err(Error::invalid("last_day", msg!("grid-too-large", most = MAX_CELLS)));
        }
        Ok(Self { times, starts })
    }

    /// In order. There is at least one.
    pub fn times(&self) -> &[NaiveTime] {
        &self.times
    }

    /// Each day at each time, in order.
    pub fn starts(&self) -> &[NaiveDateTime] {
        &self.starts
    }

    /// One for each start, for a performance of that length. This only advises: scheduling looks again, under a lock.
    pub async fn cells(&self, db: &PgPool, actor: Actor, hall: &Hall, minutes: i32) -> Result<Vec<Cell>> {
        actor.require_for_some(Role::Operator)?;
        let instant = |&start| GivenTime::Local(start).resolve("times", hall.time_zone).ok().map(|time| time.utc());
        let instants: Vec<_> = self.starts.iter().map(instant).collect();
        let rows = sqlx::query!(
            r#"select wanted.at <= now() as is_past, rival.show_id as "show?: base::ids::ShowId",
                      rival.title as "title?: Translated"
               from unnest($2::timestamptz[]) with ordinality as wanted (at, place)
                    left join lateral (
                        select show_id, translated(title, title_translations) as title
                        from performance join show on show.id = show_id
                        where hall_id = $1 and status not in ('postponed', 'cancelled')
                          and starts_at > wanted.at - interval '1 day' and ends_at(performance) > wanted.at
                          and starts_at < wanted.at + make_interval(mins => $3)
                        order by starts_at limit 1) as rival on true
               order by place"#,
            hall.id.0,
            &instants as _,
            minutes,
        )
        .fetch_all(db)
        .await?;
        let cells = self.starts.iter().zip(rows).map(|(&start, row)| {
            let obstacle = match row.is_past {
                None => Some(Obstacle::ClockChange),
                Some(true) => Some(Obstacle::Past),
                Some(false) => row.show.map(|show| Obstacle::Taken(row.title.filter(|_| actor.shows.contains(show)))),
            };
            Cell { start, obstacle }
        });
        Ok(cells.collect())
    }
}
