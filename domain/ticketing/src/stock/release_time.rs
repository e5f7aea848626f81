//! When a block releases itself. The time is kept as so long before the start, so it follows a date that is moved.
//!
//! A date's time is locked before its seats.

use std::collections::HashMap;

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    hall_time::{GivenTime, HallTime},
    ids::PerformanceId,
    msg, secret, text,
};
use chrono::TimeDelta;
use sqlx::{PgConnection, PgPool};

use super::block_dates::{self, Dates};
use crate::{
    programme::{Performance, Status, performance},
    rights,
};

const MAX_HOURS: u32 = 365 * 24;

#[derive(Clone, Copy, Debug)]
pub enum ReleaseTime {
    /// On the date that is named. Each other date of a run gets it as long before its own start.
    At(GivenTime),
    HoursBefore(u32),
}

impl ReleaseTime {
    /// From a form, which has a field for each way to say it.
    pub fn either(at: Option<GivenTime>, hours_before: Option<u32>) -> Result<Option<Self>> {
        if at.is_some() && hours_before.is_some() {
            return Err(Error::invalid("release_hours", msg!("release-time-or-hours")));
        }
        Ok(at.map(Self::At).or(hours_before.map(Self::HoursBefore)))
    }

    pub(super) fn seconds_before(self, performance: &Performance) -> Result<i64> {
        let (starts_at, refuse) = (performance.starts_at, |message| Err(Error::invalid("release_at", message)));
        let time = match self {
            Self::HoursBefore(hours @ ..=MAX_HOURS) => return Ok(i64::from(hours) * 3600),
            Self::HoursBefore(_) => {
                return Err(Error::invalid("release_hours", msg!("release-too-many-hours", most = MAX_HOURS)));
            }
            Self::At(_) if performance.status == Status::Postponed => return refuse(msg!("release-date-postponed")),
            Self::At(time) => time.resolve("release_at", performance.hall.time_zone)?,
        };
        if time.utc() <= performance.as_of {
            return refuse(msg!("release-is-past", time));
        }
        if time > starts_at {
            return refuse(msg!("release-after-the-start", starts_at));
        }
        Ok((starts_at.utc() - time.utc()).num_seconds())
    }
}

/// By the block's name. A postponed date's are those that it had, and wait for its new start.
pub async fn of(db: &PgPool, actor: Actor, performance: &Performance) -> Result<HashMap<String, HallTime>> {
    actor.require_for(Role::Operator, performance.show_id)?;
    let rows =
        sqlx::query!("select name, seconds_before from block_release where performance_id = $1", performance.id.0);
    Ok(rows.fetch_all(db).await?.into_iter().map(|row| (row.name, time_of(performance, row.seconds_before))).collect())
}

/// What a form carries of the times that it shows.
pub fn edition(times: &HashMap<String, HallTime>) -> String {
    let mut parts: Vec<_> =
        times.iter().map(|(name, time)| format!("{}:{}", secret::digest(name), time.utc().timestamp())).collect();
    parts.sort();
    parts.join(" ")
}

/// Refuses to put `time` in the place of one that someone else has given the block since the edition `seen`.
pub async fn require_as_seen(
    db: &PgPool,
    actor: Actor,
    id: PerformanceId,
    name: &str,
    time: Option<ReleaseTime>,
    seen: &str,
) -> Result<()> {
    let (performance, name) = (performance::load(db, id).await?, text::line("name", name, 40)?);
    let now = of(db, actor, &performance).await?.get(&name).copied();
    let prefix = format!("{}:", secret::digest(&name));
    let seen = seen.split(' ').find_map(|part| part.strip_prefix(&prefix)?.parse::<i64>().ok());
    let wanted = time.map(|time| time.seconds_before(&performance)).transpose()?;
    if seen == now.map(|now| now.utc().timestamp()) || now == wanted.map(|seconds| time_of(&performance, seconds)) {
        return Ok(());
    }
    Err(Error::Stale(match now {
        Some(time) => msg!("release-changed-meanwhile", name, time),
        None => msg!("release-removed-meanwhile", name),
    }))
}

/// For those of the dates that have the block `name`. With no time, it stays until staff release it. Returns whether
/// anything changed.
pub async fn set(db: &PgPool, actor: Actor, dates: Dates, name: &str, time: Option<ReleaseTime>) -> Result<bool> {
    rights::for_performance(db, actor, Role::Operator, dates.named()).await?;
    let name = text::line("name", name, 40)?;
    let mut tx = db.begin().await?;
    let (named, performances) = block_dates::lock(&mut tx, dates).await?;
    let seconds_before = time.map(|time| time.seconds_before(&named)).transpose()?;
    let (mut is_found, mut is_changed) = (false, false);
    for performance in performances {
        if !block_dates::seats_in(&mut tx, performance.id, &name).await?.is_empty() {
            is_found = true;
            is_changed |= write(&mut tx, actor, &performance, &name, seconds_before).await?;
        }
    }
    if !is_found {
        return Err(Error::invalid("name", msg!("no-such-block", name)));
    }
    if let Dates::RunOf(_) = dates {
        is_changed |= write_for_run(&mut tx, &named, &name, seconds_before).await?;
    }
    tx.commit().await?;
    Ok(is_changed)
}

pub(super) async fn write(
    tx: &mut PgConnection,
    actor: Actor,
    performance: &Performance,
    name: &str,
    seconds_before: Option<i64>,
) -> Result<bool> {
    let was = sqlx::query_scalar!(
        "delete from block_release where performance_id = $1 and name = $2 returning seconds_before",
        performance.id.0,
        name,
    );
    let was = was.fetch_optional(&mut *tx).await?;
    sqlx::query!(
        "insert into block_release select $1, $2, $3 where $3::bigint is not null
         on conflict (performance_id, name) do update set seconds_before = excluded.seconds_before",
        performance.id.0,
        name,
        seconds_before,
    )
    .execute(&mut *tx)
    .await?;
    let [from, to] = [was, seconds_before].map(|seconds| seconds.map(|seconds| time_of(performance, seconds)));
    let entry = Entry::new(Action::TimedBlock, performance.id.0, performance).change_of(Field::Other, name, from, to);
    entry.record_if_changed(tx, actor).await?;
    Ok(was != seconds_before)
}

/// For the dates that are added later, if they will get the block. The hall is locked.
pub(super) async fn write_for_run(
    tx: &mut PgConnection,
    Performance { show_id, hall, .. }: &Performance,
    name: &str,
    seconds_before: Option<i64>,
) -> Result<bool> {
    let was = sqlx::query_scalar!(
        "delete from run_block_release where (show_id, hall_id, name) = ($1, $2, $3) returning seconds_before",
        show_id.0,
        hall.id.0,
        name,
    );
    let was = was.fetch_optional(&mut *tx).await?;
    let now = sqlx::query_scalar!(
        "insert into run_block_release
         select show_id, hall_id, name, $4 from run_block
         where (show_id, hall_id, name) = ($1, $2, $3) and $4::bigint is not null limit 1
         returning seconds_before",
        show_id.0,
        hall.id.0,
        name,
        seconds_before,
    );
    Ok(was != now.fetch_optional(tx).await?)
}

/// Before seats are blocked. A block that has been emptied leaves its time behind, which a new one must not take on.
pub(super) async fn forget_if_empty(tx: &mut PgConnection, performance: &Performance, name: &str) -> Result<()> {
    sqlx::query!(
        "delete from block_release
         where performance_id = $1 and name = $2
           and not exists (select from stock where performance_id = $1 and $2 = any(block_name || covered_blocks))",
        performance.id.0,
        name,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Gives a new performance the times of `copy_of`, or else those of its run.
pub(super) async fn inherit(tx: &mut PgConnection, new: &Performance, copy_of: Option<PerformanceId>) -> Result<()> {
    sqlx::query!(
        "insert into block_release
         select distinct on (name) $1::uuid, name, seconds_before
         from (select name, seconds_before, 1 as rank from block_release where performance_id = $4
               union all
               select name, seconds_before, 2 from run_block_release where show_id = $2 and hall_id = $3) as times
         order by name, rank",
        new.id.0,
        new.show_id.0,
        new.hall.id.0,
        copy_of.map(|id| id.0),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The dates that have a block whose time has come.
pub(crate) async fn due(db: &PgPool) -> Result<Vec<PerformanceId>> {
    let dates = sqlx::query_scalar!(
        r#"select distinct performance_id as "id: PerformanceId"
           from block_release join performance on id = performance_id
           where status not in ('postponed', 'cancelled') and starts_at - seconds_before * interval '1 second' <= now()"#,
    );
    Ok(dates.fetch_all(db).await?)
}

/// Takes away the first time that has come on a locked performance, and returns its block's name. Of several workers,
/// one gets it.
pub(crate) async fn take_due(tx: &mut PgConnection, performance: &Performance) -> Result<Option<String>> {
    if matches!(performance.status, Status::Postponed | Status::Cancelled) {
        return Ok(None);
    }
    let name = sqlx::query_scalar!(
        "delete from block_release
         where performance_id = $1 and name = (
             select name from block_release where performance_id = $1 and seconds_before >= $2
             order by name limit 1 for update skip locked)
         returning name",
        performance.id.0,
        (performance.starts_at.utc() - performance.as_of).num_seconds(),
    );
    Ok(name.fetch_optional(tx).await?)
}

fn time_of(performance: &Performance, seconds_before: i64) -> HallTime {
    performance.hall.time_zone.at(performance.starts_at.utc() - TimeDelta::seconds(seconds_before))
}
