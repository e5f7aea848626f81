//! Removing a date, or a show or a hall with all its dates. Whatever has had a booking stays, as its record.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    ids::{HallId, PerformanceId, ShowId},
    messages::{ToValue, Value},
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::first_booked;
use crate::{
    halls::hall,
    programme::{Performance, performance, show},
    rights,
};

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Hall(HallId),
    Show(ShowId),
    Date(PerformanceId),
}

/// What removing the subject would take with it.
#[derive(Debug)]
pub struct Extent {
    subject: Subject,
    pub name: Value,
    pub dates: Vec<Performance>,
    /// Those who hold seats or are on a waiting list.
    pub customers: i64,
    /// Those who are on a guest list, and have no seats yet.
    pub guests: i64,
    /// The first date that has had a booking, and so forbids it.
    pub booked: Option<Performance>,
    /// The first whose seats an outside seller has, which forbids it too.
    pub allocated: Option<Performance>,
    /// And so does the first in a running lottery, whose entrants are owed a result.
    pub entered: Option<Performance>,
}

impl Subject {
    pub async fn require_right(self, db: &PgPool, actor: Actor) -> Result<()> {
        match self {
            Self::Hall(_) => actor.require(Role::Operator),
            Self::Show(id) => actor.require_for(Role::Operator, id),
            Self::Date(id) => rights::for_performance(db, actor, Role::Operator, id).await,
        }
    }

    /// Keeps out sales and new dates until the transaction ends.
    pub async fn lock(self, tx: &mut PgConnection) -> Result<()> {
        match self {
            Self::Hall(id) => hall::lock(tx, id).await?,
            Self::Show(id) => {
                // It may be getting its first date in any of them.
                sqlx::query!("select from hall order by id for no key update").execute(&mut *tx).await?;
                sqlx::query!("select from show where id = $1 for update", id.0).execute(&mut *tx).await?;
            }
            Self::Date(id) => {
                let hall = performance::load(&mut *tx, id).await?.hall.id;
                hall::lock(tx, hall).await?;
            }
        }
        let dates = self.dates(tx).await?;
        performance::lock_all_exclusive(tx, &dates).await
    }

    pub async fn extent(self, db: &mut PgConnection, actor: Actor) -> Result<Extent> {
        let name = match self {
            Self::Hall(id) => hall::get(&mut *db, actor, id).await?.name.to_value(),
            Self::Show(id) => show::get(&mut *db, actor, id).await?.title.to_value(),
            Self::Date(id) => performance::load(&mut *db, id).await?.to_value(),
        };
        let ids = self.dates(db).await?;
        let customers = sqlx::query_scalar!(
            r#"select count(*) as "customers!" from (
                   select held_by from stock where performance_id = any($1) and held_until > statement_timestamp()
                   union select customer_id from party
                         where performance_id = any($1) and state = 'waiting' and dismissed_at is null) as each"#,
            &ids as _,
        );
        let customers = customers.fetch_one(&mut *db).await?;
        // The bookings that a transfer has taken away, or is bringing, have their right to a refund from its record.
        let ties = sqlx::query!(
            r#"select array(select unnest(array[performance_id, target_id]) from rescheduling
                            where target_id is not null and (performance_id = any($1) or target_id = any($1))
                              and exists (select from announcement_booking where announcement_id = rescheduling.announcement_id)
                            union select performance_id from allocation
                                  where performance_id = any($1) and booking_id is not null) as "booked!",
                      array(select performance_id from allocation
                            where performance_id = any($1) and settled_at is null) as "allocated!",
                      array(select performance.id from performance join lottery on lottery.id = lottery_id
                            where performance.id = any($1) and entries > 0) as "entered!",
                      (select count(*) from invitation where performance_id = any($1)) as "guests!""#,
            &ids as _,
        );
        let ties = ties.fetch_one(&mut *db).await?;
        let dates = performance::load_many(&mut *db, &ids).await?;
        let first_of = |tied: &[Uuid]| dates.iter().find(|date| tied.contains(&date.id.0)).cloned();
        let (booked, allocated, entered) = (first_of(&ties.booked), first_of(&ties.allocated), first_of(&ties.entered));
        let booked = first_booked(db, &ids).await?.or(booked);
        Ok(Extent { subject: self, name, dates, customers, guests: ties.guests, booked, allocated, entered })
    }

    async fn dates(self, db: &mut PgConnection) -> Result<Vec<PerformanceId>> {
        let (hall, show) = match self {
            Self::Hall(id) => (Some(id.0), None),
            Self::Show(id) => (None, Some(id.0)),
            Self::Date(id) => return Ok(vec![id]),
        };
        let ids = sqlx::query_scalar!("select id from performance where hall_id = $1 or show_id = $2", hall, show);
        Ok(ids.fetch_all(db).await?)
    }
}

impl Extent {
    pub fn date_ids(&self) -> Vec<PerformanceId> {
        self.dates.iter().map(|date| date.id).collect()
    }

    /// The subject was locked before this was read, and its dates have no channels any more.
    pub async fn delete(&self, tx: &mut PgConnection, actor: Actor) -> Result<()> {
        sqlx::query!(
            "with seats as (delete from stock where performance_id = any($1)),
                  prices as (delete from price where performance_id = any($1)),
                  holds as (delete from hold where performance_id = any($1)),
                  parties as (delete from waiting_party where performance_id = any($1))
             delete from performance where id = any($1)",
            self.date_ids() as _,
        )
        .execute(&mut *tx)
        .await?;
        // A code that is left with nothing to be limited to would be good for everything.
        sqlx::query!(
            "update discount_code
             set shows = array_remove(shows, $2), version = version + 1,
                 performances = array(select unnest(performances) except select unnest($1::uuid[]) order by 1),
                 is_active = is_active and not (array_remove(shows, $2) = '{}' and performances <@ $1)
             where performances && $1 or $2 = any(shows)",
            self.date_ids() as _,
            if let Subject::Show(id) = self.subject { Some(id.0) } else { None },
        )
        .execute(&mut *tx)
        .await?;
        for date in &self.dates {
            Entry::new(Action::RemovedPerformance, date.id.0, date).record(tx, actor).await?;
        }
        let (action, id) = match self.subject {
            Subject::Hall(id) => (Action::RemovedHall, id.0),
            Subject::Show(id) => (Action::RemovedShow, id.0),
            Subject::Date(_) => return Ok(()),
        };
        // An id is a hall's or a show's, never both.
        sqlx::query!(
            "with productions as (delete from production where $1 in (hall_id, show_id) returning id),
                  seats as (delete from production_seat where production_id in (select id from productions)),
                  blocks as (delete from run_block where $1 in (hall_id, show_id)),
                  shows as (delete from show where id = $1)
             update hall set removed_at = now() where id = $1",
            id,
        )
        .execute(&mut *tx)
        .await?;
        Entry::new(action, id, &self.name).record(tx, actor).await
    }
}
