//! Who may make links.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    messages::Message,
    msg,
};
use serde::{Deserialize, Serialize};
use sqlx::{PgExecutor, PgPool};

use crate::Links;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "link_makers", rename_all = "snake_case")]
pub enum Makers {
    Staff,
    /// Staff, and accounts whose address is confirmed.
    Confirmed,
    Anyone,
}

impl Makers {
    pub const ALL: [Self; 3] = [Self::Staff, Self::Confirmed, Self::Anyone];

    pub fn name(self) -> &'static str {
        match self {
            Self::Staff => "staff",
            Self::Confirmed => "confirmed",
            Self::Anyone => "anyone",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Staff => msg!("link-makers-staff"),
            Self::Confirmed => msg!("link-makers-confirmed"),
            Self::Anyone => msg!("link-makers-anyone"),
        }
    }
}

pub async fn load(db: impl PgExecutor<'_>) -> Result<Makers> {
    Ok(sqlx::query_scalar!("select makers from link_policy").fetch_one(db).await?)
}

/// `seen` is the setting that the admin read. A newer one is not overwritten. Returns whether anything changed.
pub async fn change(db: &PgPool, actor: Actor, seen: Option<Makers>, new: Makers) -> Result<bool> {
    actor.require(Role::Admin)?;
    let mut tx = db.begin().await?;
    let old = sqlx::query_scalar!("select makers from link_policy for update").fetch_one(&mut *tx).await?;
    if old == new {
        return Ok(false);
    }
    if seen.is_some_and(|seen| seen != old) {
        return Err(Error::Stale(msg!("link-settings-stale")));
    }
    sqlx::query!("update link_policy set makers = $1", new).execute(&mut *tx).await?;
    audit::Entry::new(Action::ChangedLinkSettings, uuid::Uuid::nil(), msg!("short-links"))
        .change(Field::WhoMayMakeLinks, old.label(), new.label())
        .record(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(true)
}

impl Links {
    pub async fn require_maker(&self, actor: Option<Actor>) -> Result<()> {
        if actor.is_some_and(|actor| actor.role >= Role::Door) {
            return Ok(());
        }
        let terms = self.terms_in_place_of_database();
        let makers = match &terms {
            Some(terms) => terms.makers,
            None => load(&self.db).await?,
        };
        let is_confirmed = match (makers, actor, terms) {
            (Makers::Anyone, ..) => return Ok(()),
            (_, None, _) => return Err(Error::SignedOut),
            (Makers::Staff, ..) => return Err(Error::Forbidden),
            (Makers::Confirmed, Some(actor), Some(terms)) => terms.is_confirmed(actor.id),
            (Makers::Confirmed, Some(actor), None) => accounts::load(&self.db, actor.id).await?.confirmed,
        };
        if is_confirmed { Ok(()) } else { Err(Error::Unconfirmed) }
    }
}
