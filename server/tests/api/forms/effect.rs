//! What has changed in the database.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, PgPool};

/// These remember a request or hold a preview. Nobody would call a row in them a change.
const SCRATCH: [&str; 6] =
    ["creation_key", "idempotency_key", "link_request", "host_draft", "plan_upload", "booking_upload"];

/// For each table, the hash of each row, sorted.
pub struct Rows(BTreeMap<String, Vec<i64>>);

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
            "select string_agg(format('select %L, array(select hashtextextended((%s)::text, 0) from %1$I t order by 1)', tablename,
                                      case when tablename in ('hold', 'stock')
                                           then $$to_jsonb(t) - 'expires_at' - 'held_until'$$ else 't' end),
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
        let missing = |rows: &[i64], among: &[i64]| rows.iter().filter(|row| among.binary_search(row).is_err()).count();
        let changed = self.rows().await.0.into_iter().filter(|(table, after)| *after != before[table]);
        let counted = changed.map(|(table, after)| {
            let counts = (missing(&after, &before[&table]), missing(&before[&table], &after));
            (table, counts)
        });
        Effect(counted.collect())
    }
}

impl Effect {
    pub fn is_nothing(&self) -> bool {
        self.0.is_empty()
    }
}
