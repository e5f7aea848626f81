//! Searching the log, and one record's history.

use chrono::{DateTime, Utc};
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::Change;
use crate::{
    Result,
    actor::{Actor, Role},
    paging,
    paging::Page,
    text,
};

#[derive(Debug)]
pub struct Event {
    pub id: i64,
    pub at: DateTime<Utc>,
    pub actor: String,
    pub action: String,
    pub subject: String,
    pub changes: Json<Vec<Change>>,
}

/// The newest first. Each word of `query` must be in the entry somewhere. Folding is slow, so
/// the many entries that only list seats are searched as they stand.
pub async fn search(db: &PgPool, actor: Actor, query: &str, after: Option<i64>) -> Result<Page<Event, i64>> {
    actor.require(Role::Operator)?;

    let mut tx = crate::database::begin_search(db).await?;
    let events = sqlx::query_as!(
        Event,
        r#"select entry.id, at, coalesce(name, 'A customer') as "actor!", action, subject, changes
           from audit_entry as entry left join account on account.id = actor_id,
                concat_ws(' ', action, subject, jsonb_path_query_array(changes, '$[*].*')) as words
           where entry.id < $1
             and (concat_ws(' ', name, email, words) ilike all($2)
                  or concat_ws(' ', account.search_text, lower(action), lower(subject),
                               case when jsonb_path_query_array(changes, '$[*].field') <> '["Seats"]' then search_key(words) end)
                     like all((select search_patterns($4))::text[]))
           order by entry.id desc limit $3"#,
        after.unwrap_or(i64::MAX),
        &text::like_patterns(query),
        paging::FETCH,
        text::one_line(query),
    )
    .fetch_all(&mut *tx)
    .await?;
    Ok(Page::cut(events, |event| event.id))
}

/// The oldest first.
pub async fn history(db: &PgPool, actor: Actor, subject: Uuid) -> Result<Vec<Event>> {
    actor.require(Role::Operator)?;
    Ok(sqlx::query_as!(
        Event,
        r#"select entry.id, at, coalesce(name, 'A customer') as "actor!", action, subject, changes
           from audit_entry as entry left join account on account.id = actor_id
           where subject_id = $1 order by entry.id"#,
        subject,
    )
    .fetch_all(db)
    .await?)
}
