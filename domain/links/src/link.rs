//! A link as those who manage it see it.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::AccountId,
    messages::Message,
    msg, text,
};
use chrono::{DateTime, Datelike, Utc};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;

use crate::{Code, Links, Redirect, Target};

const MAX_TAGS: usize = 20;
pub(super) const MAX_TITLE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "link_status", rename_all = "snake_case")]
pub enum Status {
    Active,
    Disabled,
    Malicious,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Disabled => "disabled",
            Self::Malicious => "malicious",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Active => msg!("link-active"),
            Self::Disabled => msg!("link-disabled"),
            Self::Malicious => msg!("link-malicious"),
        }
    }

    pub fn parse(name: &str) -> Result<Self> {
        let known = [Self::Active, Self::Disabled, Self::Malicious].into_iter().find(|status| status.name() == name);
        known.ok_or_else(|| Error::invalid("status", msg!("unknown-link-status")))
    }

    /// Whether the actor may give a link this status, or change one that has it. Only staff set or
    /// clear `Malicious`.
    pub fn is_open_to(self, actor: Actor) -> bool {
        self != Self::Malicious || actor.is(Role::Operator)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub code: Code,
    /// Other links have its code in another case.
    pub has_twins: bool,
    pub target: Target,
    /// Added to each target that it is given on the site itself.
    pub site_query: Option<String>,
    pub status: Status,
    /// Then its owner cannot enable it.
    pub disabled_by_staff: bool,
    /// Set while it is malicious only because its host is denied.
    pub status_before_denial: Option<Status>,
    pub permanent: bool,
    pub forward_query: bool,
    pub expires_at: Option<DateTime<Utc>>,
    pub password_hash: Option<String>,
    pub max_visits: Option<i64>,
    /// Since it got its cap.
    pub visits_used: i64,
    pub version: i64,
    pub owner: Option<AccountId>,
    pub title: String,
    pub tags: Vec<String>,
    /// By people, those that an import brought with it included.
    pub clicks: i64,
    pub created_at: DateTime<Utc>,
}

impl Link {
    pub(super) fn new(code: Code, target: Target, owner: Option<AccountId>) -> Self {
        Self {
            code,
            has_twins: false,
            target,
            site_query: None,
            status: Status::Active,
            disabled_by_staff: false,
            status_before_denial: None,
            permanent: false,
            forward_query: false,
            expires_at: None,
            password_hash: None,
            max_visits: None,
            visits_used: 0,
            version: 1,
            owner,
            title: String::new(),
            tags: Vec::new(),
            clicks: 0,
            created_at: Utc::now(),
        }
    }

    pub fn redirect(&self) -> Redirect {
        let Self { version, status, permanent, forward_query, expires_at, .. } = *self;
        let (target, spelling) = (self.target.as_str().to_owned(), self.has_twins.then(|| self.code.to_string()));
        let has_gate = self.password_hash.is_some() || self.max_visits.is_some();
        Redirect { version, target, status, permanent, forward_query, expires_at, spelling, has_gate }
    }

    pub fn is_used_up(&self) -> bool {
        self.max_visits.is_some_and(|most| self.visits_used >= most)
    }

    /// Whether one who manages it may give it this status. Its owner cannot undo what staff have done.
    pub fn may_become(&self, status: Status, actor: Actor) -> bool {
        let overrules_staff = self.disabled_by_staff && status == Status::Active && !actor.is(Role::Operator);
        self.status.is_open_to(actor) && status.is_open_to(actor) && !overrules_staff
    }

    pub fn is_managed_by(&self, actor: Actor) -> bool {
        self.owner == Some(actor.id) || actor.is(Role::Operator)
    }
}

pub(super) fn title(typed: &str) -> Result<String> {
    Ok(text::optional_line("title", typed, MAX_TITLE)?.unwrap_or_default())
}

/// The years that can be stored, exported and read again.
pub(super) const YEARS: RangeInclusive<i32> = 1970..=9999;

pub(super) fn expiry(given: Option<DateTime<Utc>>) -> Result<Option<DateTime<Utc>>> {
    if given.is_some_and(|end| !YEARS.contains(&end.year())) {
        return Err(Error::invalid("expires_at", msg!("link-expiry-years")));
    }
    Ok(given)
}

/// For an expiry that someone picks, where a past one is a slip.
pub fn future_expiry(given: Option<DateTime<Utc>>) -> Result<Option<DateTime<Utc>>> {
    if given.is_some_and(|end| end <= Utc::now()) {
        return Err(Error::invalid("expires_at", msg!("link-expiry-past")));
    }
    expiry(given)
}

/// Separated by commas or bars, in lower case, each once.
pub(super) fn tags(typed: &str) -> Result<Vec<String>> {
    let typed = text::narrow(typed).to_lowercase();
    let tags = typed.split([',', '|', '、']).filter_map(|tag| text::optional_line("tags", tag, 50).transpose());
    let tags = tags.collect::<Result<BTreeSet<_>>>()?;
    if tags.len() > MAX_TAGS {
        return Err(Error::invalid("tags", msg!("link-too-many-tags", most = MAX_TAGS)));
    }
    Ok(tags.into_iter().collect())
}

impl Links {
    /// Its owner's and the staff's to see.
    pub async fn get(&self, actor: Actor, code: &Code) -> Result<Link> {
        managed(&self.db, actor, code).await
    }
}

pub(super) async fn managed(db: impl PgExecutor<'_>, actor: Actor, code: &Code) -> Result<Link> {
    let keys = [code.as_twin().key().to_owned(), code.key().to_owned()];
    let mut links = by_code(db, &keys).await?;
    let link = keys.iter().find_map(|key| links.remove(key));
    link.filter(|link| link.is_managed_by(actor)).ok_or_else(Code::not_found)
}

/// Each under its code's key.
pub async fn by_code(db: impl PgExecutor<'_>, codes: &[String]) -> Result<HashMap<String, Link>> {
    Ok(load_many(db, codes).await?.into_iter().map(|link| (link.code.key().to_owned(), link)).collect())
}

/// The newest first.
pub(super) async fn load_many(db: impl PgExecutor<'_>, codes: &[String]) -> Result<Vec<Link>> {
    let rows = sqlx::query!(
        r#"select code, spelling, target, status, permanent, forward_query, expires_at, version, owner_id, title, tags,
                  created_at, has_twins, disabled_by_staff, status_before_denial, site_query,
                  password_hash, max_visits, visits_used,
                  imported_clicks + (select coalesce(sum(clicks), 0)::bigint from link_click
                                     where code = link.code and device <> 'bot') as "clicks!"
           from link where code = any($1) order by created_at desc, code desc"#,
        codes,
    )
    .fetch_all(db)
    .await?;
    let links = rows.into_iter().map(|row| {
        Ok(Link {
            code: Code::stored(row.code, row.spelling),
            has_twins: row.has_twins == Some(true),
            target: Target::stored(&row.target)?,
            site_query: row.site_query,
            status: row.status,
            disabled_by_staff: row.disabled_by_staff == Some(true) && row.status != Status::Active,
            status_before_denial: row.status_before_denial.filter(|_| row.status == Status::Malicious),
            permanent: row.permanent,
            forward_query: row.forward_query,
            expires_at: row.expires_at,
            password_hash: row.password_hash,
            max_visits: row.max_visits,
            visits_used: row.visits_used.unwrap_or(0),
            version: row.version,
            owner: row.owner_id,
            title: row.title,
            tags: row.tags,
            clicks: row.clicks,
            created_at: row.created_at,
        })
    });
    links.collect()
}
