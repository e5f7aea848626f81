//! Who changed what, from what to what. An entry commits with the change that it describes.

mod read;

pub use read::{Event, history, search};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use crate::{Result, actor::Actor};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub field: String,
    pub from: String,
    pub to: String,
}

#[must_use = "an entry does nothing until it is recorded"]
pub struct Entry {
    action: &'static str,
    subject_id: Uuid,
    subject: String,
    changes: Vec<Change>,
}

impl Entry {
    pub fn new(action: &'static str, subject_id: Uuid, subject: impl ToString) -> Self {
        Self { action, subject_id, subject: subject.to_string(), changes: Vec::new() }
    }

    /// Notes a field's old and new value, if they differ.
    pub fn change(mut self, field: &str, from: impl ToString, to: impl ToString) -> Self {
        let (from, to) = (from.to_string(), to.to_string());
        if from != to {
            self.changes.push(Change { field: field.to_owned(), from, to });
        }
        self
    }

    /// Notes a value that had none before it.
    pub fn with(self, field: &str, value: impl ToString) -> Self {
        self.change(field, "", value)
    }

    pub async fn record_if_changed(self, tx: &mut PgConnection, actor: Actor) -> Result<()> {
        if self.changes.is_empty() { Ok(()) } else { self.record(tx, actor).await }
    }

    pub async fn record(self, tx: &mut PgConnection, actor: Actor) -> Result<()> {
        sqlx::query!(
            "insert into audit_entry (actor_id, action, subject_id, subject, changes) values ($1, $2, $3, $4, $5)",
            actor.id.0,
            self.action,
            self.subject_id,
            self.subject,
            Json(self.changes) as _,
        )
        .execute(tx)
        .await?;
        Ok(())
    }
}
