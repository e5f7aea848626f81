//! Who changed what, from what to what. An entry commits with the change that it describes, and is worded
//! when it is read.

mod leads;
mod names;
mod read;

pub use names::{Action, Field};
pub use read::{Filter, Record, history, people, search};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use crate::{
    Result,
    actor::Actor,
    ids::AccountId,
    messages::{ToValue, Value},
    msg,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub field: Field,
    /// Which of several, such as the category of a price.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<Value>,
    pub from: Value,
    pub to: Value,
}

impl Change {
    pub fn label(&self) -> Value {
        match (self.field, &self.of) {
            (Field::Other, Some(of)) => of.clone(),
            (field, Some(of)) => msg!("audit-field-of", field = field.label(), of).to_value(),
            (field, None) => field.label().to_value(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[must_use = "an entry does nothing until it is recorded"]
pub struct Entry {
    pub action: Action,
    pub subject_id: Uuid,
    pub subject: Value,
    pub changes: Vec<Change>,
}

impl Entry {
    pub fn new(action: Action, subject_id: Uuid, subject: impl ToValue) -> Self {
        Self { action, subject_id, subject: subject.to_value(), changes: Vec::new() }
    }

    /// Notes a field's old and new value, if they differ.
    pub fn change(self, field: Field, from: impl ToValue, to: impl ToValue) -> Self {
        self.note(Change { field, of: None, from: from.to_value(), to: to.to_value() })
    }

    pub fn change_of(self, field: Field, of: impl ToValue, from: impl ToValue, to: impl ToValue) -> Self {
        self.note(Change { field, of: Some(of.to_value()), from: from.to_value(), to: to.to_value() })
    }

    /// Notes a value that had none before it.
    pub fn with(self, field: Field, value: impl ToValue) -> Self {
        self.change(field, Value::NONE, value)
    }

    fn note(mut self, change: Change) -> Self {
        if change.from != change.to && !(change.from.is_empty() && change.to.is_empty()) {
            self.changes.push(change);
        }
        self
    }

    pub async fn record_if_changed(self, tx: &mut PgConnection, actor: impl Into<Option<Actor>>) -> Result<()> {
        if self.changes.is_empty() { Ok(()) } else { self.record(tx, actor).await }
    }

    /// What happens by itself has no actor.
    pub async fn record(self, tx: &mut PgConnection, actor: impl Into<Option<Actor>>) -> Result<()> {
        self.record_as(tx, actor.into().map(|actor| actor.id)).await
    }

    pub async fn record_as(self, tx: &mut PgConnection, account: Option<AccountId>) -> Result<()> {
        sqlx::query!(
            "insert into audit_entry (actor_id, action, subject_id, subject, changes) values ($1, $2, $3, $4, $5)",
            account.map(|id| id.0),
            self.action.name(),
            self.subject_id,
            Json(self.subject) as _,
            Json(self.changes) as _,
        )
        .execute(tx)
        .await?;
        Ok(())
    }
}
