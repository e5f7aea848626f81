//! The few entries that a search need look at, by the indexes. Its own test then decides on each.

use serde_json::Value;
use sqlx::PgConnection;
use strum::IntoEnumIterator;

use super::Action;
use crate::{Result, messages::Language, text};

/// A word that leads to more is common enough that reading from the newest entry soon fills a page.
const MOST: usize = 10_000;

/// A query, folded as the log is.
pub struct Words {
    /// For `like`, the longest first.
    pub patterns: Vec<String>,
    /// The name of each action, and how all languages word it.
    pub actions: Vec<&'static str>,
    pub wordings: Vec<String>,
    /// Each seat that the whole query names, as an entry lists it.
    pub seats: Vec<Value>,
    seat_ids: Vec<i64>,
}

impl Words {
    pub async fn of(db: &mut PgConnection, query: &str) -> Result<Self> {
        let wording = |action: Action| Vec::from_iter(Language::all().map(|each| each.say(action.label()))).join(" ");
        let (actions, wordings): (Vec<_>, Vec<_>) =
            Action::iter().map(|action| (action.name(), wording(action))).unzip();
        let row = sqlx::query!(
            r#"select search_patterns(domestic($1)) as "patterns!",
                      array(select search_key(wording) from unnest($2::text[]) as wording) as "wordings!",
                      array_agg(distinct jsonb_build_array(jsonb_build_object('zone', zone, 'row', row_label, 'number', number)))
                          as seats,
                      array_agg(id) as seat_ids
               from seat where search_text like $3"#,
            text::one_line(query),
            &wordings,
            format!("%|{}|%", text::seat_key(query)),
        );
        let row = row.fetch_one(db).await?;
        let (seats, seat_ids) = (row.seats.unwrap_or_default(), row.seat_ids.unwrap_or_default());
        Ok(Self { patterns: row.patterns, actions, wordings: row.wordings, seats, seat_ids })
    }

    /// None if every word is common.
    pub async fn leads(&self, db: &mut PgConnection) -> Result<Option<Vec<i64>>> {
        for pattern in &self.patterns {
            if let Some(entries) = self.with_word(db, pattern).await? {
                return Ok(Some([entries, self.with_a_seat(db).await?].concat()));
            }
        }
        Ok(None)
    }

    async fn with_word(&self, db: &mut PgConnection, pattern: &str) -> Result<Option<Vec<i64>>> {
        let (word, one_too_many) = (pattern.trim_matches('%'), MOST as i64 + 1);
        let actions = self.actions.iter().zip(&self.wordings).filter(|(_, wording)| wording.contains(word));
        let actions = Vec::from_iter(actions.map(|(action, _)| *action));
        if actions.contains(&Action::Booked.name()) {
            return Ok(None);
        }
        let people =
            sqlx::query_scalar!("select id from account where search_text like $1 limit $2", pattern, one_too_many);
        let Some(people) = few(people.fetch_all(&mut *db).await?) else { return Ok(None) };
        let bookings = sqlx::query_scalar!(
            r#"select id as "id!" from booking where customer_id = any($1)
               union all select id from booking where sold_by = any($1)
               union all select id from booking where reference between $2 and $2 || 'ZZZZZZZZ'
               union all select id from booking where search_text like $3
               limit $4"#,
            &people as _,
            word.to_uppercase(),
            pattern,
            one_too_many,
        );
        let Some(bookings) = few(bookings.fetch_all(&mut *db).await?) else { return Ok(None) };
        let entries = sqlx::query_scalar!(
            r#"select id as "id!" from audit_entry where action = any($1) and action <> 'booked'
               union all select id from audit_entry where actor_id = any($2) and action <> 'booked'
               union all select id from audit_entry where subject_id = any($3)
               union all select id from audit_entry where words like $4
               limit $5"#,
            actions as _,
            &people as _,
            &bookings as _,
            pattern,
            one_too_many,
        );
        Ok(few(entries.fetch_all(db).await?))
    }

    /// A booking that has left a seat has a later entry that names it.
    async fn with_a_seat(&self, db: &mut PgConnection) -> Result<Vec<i64>> {
        if self.seats.is_empty() {
            return Ok(Vec::new());
        }
        let entries = sqlx::query_scalar!(
            "select id from audit_entry where subject_id = any(array(
                 select booking_id from seat join performance using (hall_id)
                      join ticket on performance_id = performance.id and seat_id = seat.id and cancelled_at is null
                 where seat.id = any($1)
                 union
                 select subject_id from unnest($2::jsonb[]) as seat, lateral (
                     select subject_id from audit_entry
                     where words like '%' || search_key(texts_in(seat)) || '%' and words is not null) as naming))",
            &self.seat_ids,
            &self.seats,
        );
        Ok(entries.fetch_all(db).await?)
    }
}

fn few<T>(rows: Vec<T>) -> Option<Vec<T>> {
    (rows.len() <= MOST).then_some(rows)
}
