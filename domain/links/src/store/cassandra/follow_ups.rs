//! Carrying follow-ups to PostgreSQL, each once. One is written before the write that it is about, so the worker first
//! looks at the link to see how that ended.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use base::Result;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use uuid::Uuid;

use super::{
    Cassandra, cql,
    cql::{Consistency, EachQuorum, LocalQuorum},
    feed::Head,
    lists::Listing,
    record::{Mark, Record},
};
use crate::{
    BATCH,
    follow_up::{self, FollowUp},
    store::Reach,
};

/// By then a write that has left no trace has failed.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
pub struct Pending {
    #[serde(flatten)]
    pub follow_up: FollowUp,
    /// None for a new link.
    pub edit: Option<Mark>,
}

/// For each feed that waits for a write: its last entry when the wait began, and when that was.
#[derive(Default)]
pub struct Waiting(Mutex<HashMap<Uuid, (i64, Instant)>>);

impl Waiting {
    fn is_over(&self, head: &Head, number: i64) -> bool {
        let mut feeds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        feeds.retain(|_, (_, since)| since.elapsed() < 100 * PATIENCE);
        let wait = feeds.entry(head.id).or_insert((head.last, Instant::now()));
        if wait.0 < number {
            *wait = (head.last, Instant::now());
        }
        wait.1.elapsed() > PATIENCE
    }
}

impl Cassandra {
    /// Those of this region, or of the others. Returns whether it carried any.
    pub async fn carry_follow_ups(&self, db: &PgPool, reach: Reach) -> Result<bool> {
        let level = if reach == Reach::ThisRegion { LocalQuorum } else { EachQuorum };
        let mut has_carried = false;
        for (head, read_to) in self.unread(db, level).await? {
            if (head.region == self.region) == (reach == Reach::ThisRegion) {
                has_carried |= self.carry_some(db, &head, read_to, level).await?;
            }
        }
        Ok(has_carried)
    }

    /// How many entries wait, as far as this region knows.
    pub async fn follow_ups_waiting(&self, db: &PgPool) -> Result<i64> {
        Ok(self.unread(db, LocalQuorum).await?.iter().map(|(head, read_to)| head.last - read_to).sum())
    }

    async fn unread(&self, db: &PgPool, level: Consistency) -> Result<Vec<(Head, i64)>> {
        let heads = self.follow_ups.heads(level).await?;
        let ids = Vec::from_iter(heads.iter().map(|head| head.id));
        let read = sqlx::query!("select id, read_to from link_feed where id = any($1)", &ids);
        let read = HashMap::<_, _>::from_iter(read.map(|row| (row.id, row.read_to)).fetch_all(db).await?);
        let feeds = heads.into_iter().map(|head| (read.get(&head.id).copied().unwrap_or(0), head));
        Ok(feeds.filter(|(read_to, head)| *read_to < head.last).map(|(read_to, head)| (head, read_to)).collect())
    }

    async fn carry_some(&self, db: &PgPool, head: &Head, after: i64, level: Consistency) -> Result<bool> {
        let stretch = self.follow_ups.read(head, after, level).await?;
        let (mut follow_ups, mut read_to) = (Vec::new(), stretch.read_to);
        let mut entries = stretch.entries;
        let is_full = |taken: &mut usize, (_, entry): &(i64, Vec<_>)| {
            Some(std::mem::replace(taken, *taken + entry.len()) >= BATCH)
        };
        if let Some(room) = entries.iter().scan(0, is_full).position(|is_full| is_full) {
            read_to = entries[room].0 - 1;
            entries.truncate(room);
        }
        let looks =
            Vec::from_iter(entries.iter().flat_map(|(_, entry)| entry).map(|pending| self.outcome(pending, level)));
        let mut all_outcomes = cql::all(looks).await?.into_iter();
        for (number, entry) in entries {
            let outcomes = Vec::from_iter(all_outcomes.by_ref().take(entry.len()));
            if outcomes.contains(&None) && !self.waiting_follow_ups.is_over(head, number) {
                read_to = number - 1;
                break;
            }
            // Screening and purging do no harm, so they are done whatever became of the write.
            for (Pending { follow_up, .. }, outcome) in entry.into_iter().zip(outcomes) {
                follow_ups.push(FollowUp { audit: follow_up.audit.filter(|_| outcome == Some(true)), ..follow_up });
            }
        }
        if read_to == after {
            return Ok(false);
        }
        forget_unknown_actors(db, &mut follow_ups).await?;

        let mut tx = db.begin().await?;
        let moved_on = sqlx::query!(
            "insert into link_feed (id, read_to) values ($1, $3)
             on conflict (id) do update set read_to = $3, read_at = now() where link_feed.read_to = $2",
            head.id,
            after,
            read_to,
        );
        // Unless another worker was quicker.
        if moved_on.execute(&mut *tx).await?.rows_affected() == 1 {
            follow_up::run(&mut tx, follow_ups).await?;
        }
        tx.commit().await?;
        Ok(true)
    }

    /// Whether the write took effect. None if there is no sign of it yet.
    async fn outcome(&self, Pending { follow_up, edit }: &Pending, level: Consistency) -> Result<Option<bool>> {
        let record =
            Record::from_rows(&follow_up.code, self.cql.rows(super::READ_LINK, level, (&follow_up.code,)).await?)?;
        let Some(record) = record else { return Ok(None) };
        let outcome = edit.map_or(Some(true), |mark| record.outcome_of(mark));
        // After a cut, another region's lists arrive later than this. A host that is denied in between must find the link.
        if follow_up.screen && level != LocalQuorum {
            self.listings.add(Listing::by_host(&record.into_link()?)).await?;
        }
        Ok(outcome)
    }
}

/// The database may have been restored from before their accounts were opened.
async fn forget_unknown_actors(db: &PgPool, follow_ups: &mut [FollowUp]) -> Result<()> {
    let ids = Vec::from_iter(follow_ups.iter().filter_map(|follow_up| Some(follow_up.audit.as_ref()?.0?.0)));
    if !ids.is_empty() {
        let known = sqlx::query_scalar!("select id from account where id = any($1)", &ids).fetch_all(db).await?;
        for (actor, _) in follow_ups.iter_mut().filter_map(|follow_up| follow_up.audit.as_mut()) {
            actor.take_if(|id| !known.contains(id));
        }
    }
    Ok(())
}
