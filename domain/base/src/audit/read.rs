//! Searching the log, and one record's history.

use chrono::{DateTime, Utc};
use sqlx::{PgPool, types::Json};
use strum::IntoEnumIterator;
use uuid::Uuid;

use super::{Action, Change};
use crate::{
    Result,
    actor::{Actor, Role},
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
    pub changes: Vec<Change>,
}

struct Row {
    id: i64,
    at: DateTime<Utc>,
    actor: Option<String>,
    action: String,
    subject: Json<Value>,
    changes: Json<Vec<Change>>,
}

impl From<Row> for Record {
    fn from(Row { id, at, actor, action, subject, changes }: Row) -> Self {
        Self { id, at, actor, action: action.parse().unwrap_or(Action::Other), subject: subject.0, changes: changes.0 }
    }
}

/// The newest first. Each word of `query` must be in the entry somewhere, and an action is found in any language.
/// Folding is slow, so the many entries that only list seats are searched as they stand.
pub async fn search(db: &PgPool, actor: Actor, query: &str, after: Option<i64>) -> Result<Page<Record, i64>> {
    actor.require(Role::Operator)?;
    let wording = |action: Action| Vec::from_iter(Language::all().map(|each| each.say(action.label()))).join(" ");
    let (actions, wordings): (Vec<_>, Vec<_>) = Action::iter().map(|action| (action.name(), wording(action))).unzip();

    let mut tx = crate::database::begin_search(db).await?;
    let rows = sqlx::query_as!(
        Row,
        r#"select entry.id, at, nullif(name, '') as actor, action, subject, changes
           from audit_entry as entry left join account on account.id = actor_id,
                concat_ws(' ', ($6::text[])[array_position($5::text[], action)], texts_in(subject)) as heading,
                concat_ws(' ', heading, texts_in(changes)) as words
           where entry.id < $1
             and (concat_ws(' ', name, email, words) ilike all($2)
                  or concat_ws(' ', account.search_text, lower(heading),
                               case when jsonb_path_query_array(changes, '$[*].field') <> '["seats"]' then search_key(words) end)
                     like all((select search_patterns($4))::text[]))
           order by entry.id desc limit $3"#,
        after.unwrap_or(i64::MAX),
        &text::like_patterns(query),
        paging::FETCH,
        text::one_line(query),
        actions as _,
        &wordings,
    );
    Ok(Page::cut(rows.fetch_all(&mut *tx).await?.into_iter().map(Record::from).collect(), |record| record.id))
}

/// The oldest first.
pub async fn history(db: &PgPool, actor: Actor, subject: Uuid) -> Result<Vec<Record>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query_as!(
        Row,
        r#"select entry.id, at, nullif(name, '') as actor, action, subject, changes
           from audit_entry as entry left join account on account.id = actor_id
           where subject_id = $1 order by entry.id"#,
        subject,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(Record::from).collect())
}
