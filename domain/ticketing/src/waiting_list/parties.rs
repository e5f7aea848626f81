//! Reading the list.

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    paging,
    paging::Page,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    programme::{Performance, performance},
    rights,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum State {
    Waiting,
    /// Seats are being held for the party.
    Offered,
    Booked,
    /// The offer ran out, or was turned down.
    Lapsed,
    /// The sale closed first, or the performance was postponed or cancelled.
    Closed,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Offered => "offered",
            Self::Booked => "booked",
            Self::Lapsed => "lapsed",
            Self::Closed => "closed",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub id: Uuid,
    pub performance: PerformanceId,
    pub name: String,
    pub email: Option<Email>,
    pub size: i32,
    /// Less than its size, if it has booked some seats while it waited.
    pub lacking: i32,
    pub wheelchair: bool,
    pub state: State,
    /// How many parties that joined earlier are still waiting.
    pub ahead: i64,
    pub joined_at: DateTime<Utc>,
    pub offered_until: Option<DateTime<Utc>>,
}

/// In the order in which they joined.
pub async fn list(db: &PgPool, actor: Actor, id: PerformanceId, after: Option<Uuid>) -> Result<Page<Entry, Uuid>> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let ids = sqlx::query_scalar!(
        "select id from waiting_party where performance_id = $1 and id > $2 order by id limit $3",
        id.0,
        after.unwrap_or_default(),
        paging::FETCH,
    );
    Ok(Page::cut(load(db, &ids.fetch_all(db).await?).await?, |entry| entry.id))
}

pub async fn entry(db: &PgPool, customer: Actor, id: PerformanceId) -> Result<Option<Entry>> {
    let ids = sqlx::query_scalar!(
        "select id from waiting_party where customer_id = $1 and performance_id = $2",
        customer.id.0,
        id.0,
    );
    Ok(load(db, &ids.fetch_all(db).await?).await?.pop())
}

/// Where the customer is still waiting or has an offer, the soonest performance first.
pub async fn mine(db: &PgPool, customer: Actor) -> Result<Vec<(Performance, Entry)>> {
    let ids = sqlx::query_scalar!(
        r#"select party.id as "id!" from party join performance on performance.id = performance_id
           where customer_id = $1 and state in ('waiting', 'offered')
             and coalesce(sale_closes_at, starts_at) > now() and status not in ('postponed', 'cancelled')"#,
        customer.id.0,
    );
    let entries = load(db, &ids.fetch_all(db).await?).await?;
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let ids: Vec<_> = entries.iter().map(|entry| entry.performance).collect();
    let performances = performance::load_many(db, &ids).await?;
    let entry_for = |id| entries.iter().find(|entry| entry.performance == id).cloned();
    Ok(performances.into_iter().filter_map(|each| entry_for(each.id).map(|entry| (each, entry))).collect())
}

async fn load(db: &PgPool, ids: &[Uuid]) -> Result<Vec<Entry>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    Ok(sqlx::query_as!(
        Entry,
        r#"select party.id as "id!", performance_id as "performance!: PerformanceId", name, email, size as "size!",
                  lacking as "lacking!",
                  wheelchair as "wheelchair!", joined_at as "joined_at!", offered_until,
                  case when dismissed_at is not null and state <> 'booked'
                            or state = 'waiting' and (select status = 'cancelled' or coalesce(sale_closes_at, starts_at) <= now()
                                                      from performance where id = performance_id)
                       then 'closed' else state::text end as "state!: State",
                  (select count(*) from party as other
                   where other.performance_id = party.performance_id and other.id < party.id
                     and other.state = 'waiting') as "ahead!"
           from party join account on account.id = customer_id where party.id = any($1) order by party.id"#,
        ids,
    )
    .fetch_all(db)
    .await?)
}
