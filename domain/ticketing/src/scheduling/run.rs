//! A run: the performances of one show, scheduled or changed at once.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{PerformanceId, ShowId},
    msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::NewPerformance;
use crate::{
    programme::{Performance, performance},
    scheduling,
};

const MAX_SCHEDULED: usize = 200;
/// Each is off sale, and takes one of the database's locks, until the last is done.
const MAX_CHANGED: usize = 500;

/// Dates of one show, in whichever halls.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    pub show: ShowId,
    /// None: each that can still be changed.
    pub only: Option<&'a [PerformanceId]>,
}

/// A date on which the hall is taken is refused, so sending the form twice is harmless.
pub async fn insert(
    tx: &mut PgConnection,
    actor: Actor,
    run: &[NewPerformance],
    copy_of: Option<PerformanceId>,
) -> Result<Vec<Performance>> {
    if run.is_empty() {
        return Err(Error::invalid("start", msg!("no-dates-ticked")));
    }
    if run.len() > MAX_SCHEDULED {
        return Err(Error::invalid("start", msg!("run-too-long", most = MAX_SCHEDULED)));
    }
    let mut scheduled = Vec::new();
    for new in run {
        scheduled.push(scheduling::insert(tx, actor, PerformanceId(Uuid::now_v7()), new, copy_of).await?);
    }
    Ok(scheduled)
}

/// The dates that have not started, and are neither postponed nor cancelled. In order of their start.
pub async fn changeable(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Performance>> {
    actor.require_for(Role::Operator, show)?;
    let ids = sqlx::query_scalar!("select id from performance where show_id = $1 and starts_at > now()", show.0);
    let mut dates = performance::load_many(db, &ids.fetch_all(db).await?).await?;
    dates.retain(|date| date.require_changeable().is_ok());
    Ok(dates)
}

impl Selection<'_> {
    /// Locks the show's halls and then the dates, each in order of id. Returns the dates in order of their start.
    pub async fn lock(self, tx: &mut PgConnection) -> Result<Vec<Performance>> {
        let show = sqlx::query!("select id from show where id = $1", self.show.0).fetch_optional(&mut *tx).await?;
        show.ok_or_else(ShowId::not_found)?;
        let halls = sqlx::query_scalar!(
            "select id from hall where id in (select hall_id from production where show_id = $1)
             order by id for no key update",
            self.show.0,
        );
        let halls = halls.fetch_all(&mut *tx).await?;
        let ids = sqlx::query_scalar!(
            "select id from performance
             where show_id = $1 and hall_id = any($2)
               and coalesce(id = any($3), starts_at > now() and status not in ('postponed', 'cancelled'))",
            self.show.0,
            &halls as _,
            self.only as _,
        );
        let ids = ids.fetch_all(&mut *tx).await?;
        self.check(&ids)?;
        performance::lock_all_exclusive(tx, &ids).await?;
        let mut dates = performance::load_many(tx, &ids).await?;
        // One may have been called off while this waited for its lock.
        dates.retain(|date| self.only.is_some() || date.require_changeable().is_ok());
        Ok(dates)
    }

    fn check(self, found: &[PerformanceId]) -> Result<()> {
        let fault = if self.only.is_some_and(<[_]>::is_empty) {
            msg!("no-dates-chosen")
        } else if found.len() > MAX_CHANGED {
            msg!("too-many-dates-changed", most = MAX_CHANGED)
        } else if let Some(stranger) = self.only.into_iter().flatten().find(|id| !found.contains(id)) {
            msg!("not-a-date-of-the-show", id = stranger.to_string())
        } else {
            return Ok(());
        };
        Err(Error::invalid("only", fault))
    }
}
