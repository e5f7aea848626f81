//! What has changed in the database.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::{AssertSqlSafe, PgPool};

/// These remember a request or hold a preview. Nobody would call a row in them a change.
const SCRATCH: [&str; 5] = ["creation_key", "idempotency_key", "link_request", "host_draft", "plan_upload"];

/// Each row's table and hash.
pub struct Rows(BTreeSet<(String, i64)>);

/// For each table, how many rows came and how many went. A row that was updated did both.
#[derive(Debug, Default, PartialEq)]
pub struct Effect(BTreeMap<String, (usize, usize)>);

pub struct Watch {
    db: PgPool,
    select: String,
}

impl Watch {
    /// Choosing the seats that one holds renews the hold. Its later end is not counted as a second change.
    pub async fn over(db: &PgPool) -> Self {
        let select = sqlx::query_scalar(
            "select string_agg(format('select %L, hashtextextended((to_jsonb(t) - %L::text[])::text, 0) from %1$I t', tablename,
                                      case when tablename in ('hold', 'stock') then '{expires_at,held_until}' else '{}' end),
                               ' union all ')
             from pg_tables where schemaname = 'public' and tablename <> all($1)",
        );
        Self { db: db.clone(), select: select.bind(SCRATCH).fetch_one(db).await.unwrap() }
    }

    pub async fn rows(&self) -> Rows {
        let select = sqlx::query_as(AssertSqlSafe(self.select.clone()));
        Rows(select.fetch_all(&self.db).await.unwrap().into_iter().collect())
    }

    pub async fn since(&self, Rows(before): &Rows) -> Effect {
        let (Rows(after), mut effect) = (self.rows().await, Effect::default());
        after.difference(before).for_each(|(table, _)| effect.0.entry(table.clone()).or_default().0 += 1);
        before.difference(&after).for_each(|(table, _)| effect.0.entry(table.clone()).or_default().1 += 1);
        effect
    }
}

impl Effect {
    pub fn is_nothing(&self) -> bool {
        self.0.is_empty()
    }
}
