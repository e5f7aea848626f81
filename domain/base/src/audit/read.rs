//! Searching the log, and one record's history.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgPool, types::Json};
use uuid::Uuid;

use super::{Action, Change, leads::Words};
use crate::{
    Result,
    actor::{Actor, Role},
    ids::{AccountId, BookingId},
    messages::Value,
    paging,
    paging::Page,
};

/// An entry has the time at which its transaction began, so ids are out of order by up to this.
const LONGEST_TRANSACTION: TimeDelta = TimeDelta::minutes(15);

#[derive(Debug)]
pub struct Record {
    pub id: i64,
    pub at: DateTime<Utc>,
    /// None for a customer who has been erased, or has deleted their account.
    pub actor: Option<String>,
    pub actor_id: Option<AccountId>,
    pub action: Action,
    pub subject: Value,
    /// A search gives the booking that an entry is about.
    pub booking: Option<BookingId>,
    /// The name on that booking now. The entry does not hold it, so it goes when the booking is erased.
    pub customer: Option<String>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    /// Each must be somewhere in the entry or in the customer's details on its booking, or begin that booking's
    /// reference, or else all of them must name one of the entry's seats. An action is found in any language.
    pub words: &'a str,
    /// Who did it.
    pub person: Option<AccountId>,
    pub from: Option<DateTime<Utc>>,
    /// The first moment that is left out.
    pub until: Option<DateTime<Utc>>,
}

struct Row {
    id: i64,
    at: DateTime<Utc>,
    actor: Option<String>,
    actor_id: Option<Uuid>,
    action: String,
    subject: Json<Value>,
    booking: Option<Uuid>,
    customer: Option<String>,
    changes: Json<Vec<Change>>,
}

impl From<Row> for Record {
    fn from(Row { id, at, actor, actor_id, action, subject, booking, customer, changes }: Row) -> Self {
        let (action, booking) = (action.parse().unwrap_or(Action::Other), booking.map(BookingId));
        Self {
            id,
            at,
            actor,
            actor_id: actor_id.map(AccountId),
            action,
            booking,
            customer,
            subject: subject.0,
            changes: changes.0,
        }
    }
}

/// The newest first.
pub async fn search(db: &PgPool, actor: Actor, filter: &Filter<'_>, after: Option<i64>) -> Result<Page<Record, i64>> {
    actor.require(Role::Operator)?;
    let Filter { words, person, from, until } = *filter;
    let mut tx = crate::database::begin_search(db).await?;
    let first = match from {
        Some(from) => ids_around(&mut tx, from - LONGEST_TRANSACTION).await?.0,
        None => 0,
    };
    let end = match until {
        Some(until) => ids_around(&mut tx, until + LONGEST_TRANSACTION).await?.1,
        None => i64::MAX,
    };
    let words = Words::of(&mut tx, words).await?;
    let leads = words.leads(&mut tx).await?;
    let rows = sqlx::query_as!(
        Row,
        r#"select entry.id, at, actor_id, action, subject, changes,
                  nullif(case when account.role = 'guest' then booking.name else account.name end, '') as actor,
                  booking.id as "booking?: Uuid", case when erased_at is null then booking.name end as customer
           from audit_entry as entry
                left join account on account.id = actor_id
                left join booking on booking.id = subject_id
                left join account as buyer on buyer.id = customer_id
           where entry.id < $1 and entry.id >= $2 and ($3::bigint[] is null or entry.id = any($3))
             and ($4::timestamptz is null or at >= $4) and ($5::timestamptz is null or at < $5)
             and ($6::uuid is null
                  or actor_id = $6
                     and (action <> 'booked'
                          or subject_id = any(array(select id from booking where sold_by = $6 or customer_id = $6))))
             -- As a case, which the planner takes to hold often. So it reads from the newest, and stops at a full page.
             and case when concat_ws(' ', ($8::text[])[array_position($7::text[], action)], words, account.search_text,
                                     lower(reference), coalesce(booking.search_text, buyer.search_text)) like all($9)
                      then true
                      else cardinality($10::jsonb[]) > 0
                           and jsonb_path_query_array(changes, '$.** ? (exists (@.row))') @> any($10) end
           order by entry.id desc limit $11"#,
        after.map_or(end, |after| after.min(end)),
        first,
        leads.as_deref(),
        from,
        until,
        person.map(|person| person.0),
        words.actions as _,
        &words.wordings,
        &words.patterns,
        &words.seats,
        paging::FETCH,
    );
    Ok(Page::cut(rows.fetch_all(&mut *tx).await?.into_iter().map(Record::from).collect(), |record| record.id))
}

/// An id from before `time` and one from after it, a little way apart. Ids rise with time, so halving the primary key
/// finds them, and no booking has to pay for an index on `at`.
async fn ids_around(db: &mut PgConnection, time: DateTime<Utc>) -> Result<(i64, i64)> {
    let ids = sqlx::query!(
        r#"with recursive half (low, high) as (
               select min(id), max(id) + 1 from audit_entry
               union all
               select case when is_before then middle else low end, case when is_before then high else middle end
               from half, lateral (select (low + high) / 2 as middle) as split,
                    lateral (select at < $1 as is_before from audit_entry where id >= middle order by id limit 1) as probe
               where high - low > 10000)
           select coalesce(max(low), 0) as "low!", coalesce(min(high), 0) as "high!" from half"#,
        time,
    );
    let ids = ids.fetch_one(db).await?;
    Ok((ids.low, ids.high))
}

/// Whom to offer as a filter, by name: the staff, and whoever is `chosen` already.
pub async fn people(db: &PgPool, actor: Actor, chosen: Option<AccountId>) -> Result<Vec<(AccountId, String)>> {
    actor.require(Role::Operator)?;
    let people = sqlx::query!(
        r#"select id, name from account where role <> 'customer' and name <> '' or id = $1
           order by coalesce(reading, name) collate "ja-x-icu", id"#,
        chosen.map(|person| person.0),
    );
    Ok(people.fetch_all(db).await?.into_iter().map(|person| (person.id, person.name)).collect())
}

/// The oldest first. Whoever may see a record may see its history, so the caller checks the right to that.
pub async fn history(db: &PgPool, subject: Uuid) -> Result<Vec<Record>> {
    let rows = sqlx::query_as!(
        Row,
        r#"select entry.id, at, actor_id, action, subject, changes,
                  nullif(case when role = 'guest' then (select booking.name from booking where booking.id = $1)
                              else account.name end, '') as actor,
                  null::uuid as booking, null::text as customer
           from audit_entry as entry left join account on account.id = actor_id
           where subject_id = $1 order by entry.id"#,
        subject,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(Record::from).collect())
}
