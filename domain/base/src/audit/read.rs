//! Searching the log, and one record's history.

use chrono::{DateTime, Utc};
use sqlx::{PgPool, types::Json};
use strum::IntoEnumIterator;
use uuid::Uuid;

use super::{Action, Change};
use crate::{
    Result,
    actor::{Actor, Role},
    ids::BookingId,
    messages::{Language, Value},
    paging,
    paging::Page,
    text,
};

#[derive(Debug)]
pub struct Record {
    pub id: i64,
    pub at: DateTime<Utc>,
    /// None for a customer who has been erased, or has deleted their account.
    pub actor: Option<String>,
    pub action: Action,
    pub subject: Value,
    /// A search gives the booking that an entry is about.
    pub booking: Option<BookingId>,
    /// The name on that booking now. The entry does not hold it, so it goes when the booking is erased.
    pub customer: Option<String>,
    pub changes: Vec<Change>,
}

struct Row {
    id: i64,
    at: DateTime<Utc>,
    actor: Option<String>,
    action: String,
    subject: Json<Value>,
    booking: Option<Uuid>,
    customer: Option<String>,
    changes: Json<Vec<Change>>,
}

impl From<Row> for Record {
    fn from(Row { id, at, actor, action, subject, booking, customer, changes }: Row) -> Self {
        let (action, booking) = (action.parse().unwrap_or(Action::Other), booking.map(BookingId));
        Self { id, at, actor, action, booking, customer, subject: subject.0, changes: changes.0 }
    }
}

/// The newest first. Each word of `query` must be somewhere in the entry or in the customer's details on its booking,
/// or else all of it must name one of the entry's seats. An action is found in any language.
/// Folding is slow, so the many entries that only list seats are searched as they stand.
pub async fn search(db: &PgPool, actor: Actor, query: &str, after: Option<i64>) -> Result<Page<Record, i64>> {
    actor.require(Role::Operator)?;
    let wording = |action: Action| Vec::from_iter(Language::all().map(|each| each.say(action.label()))).join(" ");
    let (actions, wordings): (Vec<_>, Vec<_>) = Action::iter().map(|action| (action.name(), wording(action))).unzip();

    let mut tx = crate::database::begin_search(db).await?;
    let rows = sqlx::query_as!(
        Row,
        r#"with places as (select array(
               select distinct jsonb_build_array(jsonb_build_object('zone', zone, 'row', row_label, 'number', number))
               from seat where search_text like $7) as named)
           select entry.id, at, nullif(account.name, '') as actor, action, subject, changes,
                  booking.id as "booking?: Uuid", case when erased_at is null then booking.name end as customer
           from audit_entry as entry
                left join account on account.id = actor_id
                left join booking on booking.id = subject_id
                left join account as buyer on buyer.id = customer_id,
                concat_ws(' ', ($6::text[])[array_position($5::text[], action)], texts_in(subject)) as heading,
                concat_ws(' ', heading, texts_in(changes)) as words
           where entry.id < $1
             and (concat_ws(' ', account.name, account.email, words) ilike all($2)
                  or concat_ws(' ', account.search_text, coalesce(booking.search_text, buyer.search_text), lower(heading),
                               case when jsonb_path_query_array(changes, '$[*].field') <> '["seats"]' then search_key(words) end)
                     like all((select search_patterns($4))::text[])
                  or (select named <> '{}' from places)
                     and jsonb_path_query_array(changes, '$.** ? (exists (@.row))') @> any((table places)::jsonb[]))
           order by entry.id desc limit $3"#,
        after.unwrap_or(i64::MAX),
        &text::like_patterns(query),
        paging::FETCH,
        text::one_line(query),
        actions as _,
        &wordings,
        format!("%|{}|%", text::seat_key(query)),
    );
    Ok(Page::cut(rows.fetch_all(&mut *tx).await?.into_iter().map(Record::from).collect(), |record| record.id))
}

/// The oldest first.
pub async fn history(db: &PgPool, actor: Actor, subject: Uuid) -> Result<Vec<Record>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query_as!(
        Row,
        r#"select entry.id, at, nullif(name, '') as actor, action, subject, changes,
                  null::uuid as booking, null::text as customer
           from audit_entry as entry left join account on account.id = actor_id
           where subject_id = $1 order by entry.id"#,
        subject,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(Record::from).collect())
}
