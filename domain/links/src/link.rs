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
use chrono::{DateTime, Datelike, SubsecRound, Utc};
use serde::{Deserialize, Serialize};

use crate::{Code, Links, Redirect, Target};

const MAX_TAGS: usize = 20;
pub(super) const MAX_TITLE: usize = 300;

/// From the mildest to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type)]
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
    /// How many of each region's edits it includes. Empty in PostgreSQL.
    pub edits: Vec<i64>,
    pub owner: Option<AccountId>,
    pub title: String,
    pub tags: Vec<String>,
    /// Those that it had before an import brought it here.
    pub imported_clicks: i64,
    /// By people, the imported ones included. A store leaves this at zero, and [`Links::count_clicks`] fills it in.
    pub clicks: i64,
    pub created_at: DateTime<Utc>,
}

impl Link {
    pub fn new(code: Code, target: Target, owner: Option<AccountId>) -> Self {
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
            edits: Vec::new(),
            owner,
            title: String::new(),
            tags: Vec::new(),
            imported_clicks: 0,
            clicks: 0,
            created_at: Utc::now().trunc_subsecs(6),
        }
    }

    pub fn redirect(&self) -> Redirect {
        let Self { version, status, permanent, forward_query, expires_at, .. } = *self;
        let (target, spelling) = (self.target.as_str().to_owned(), self.has_twins.then(|| self.code.to_string()));
        let has_gate = self.password_hash.is_some() || self.max_visits.is_some();
        Redirect {
            version,
            edits: self.edits.clone(),
            target,
            status,
            permanent,
            forward_query,
            expires_at,
            spelling,
            has_gate,
        }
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
        let mut link = self.managed(actor, code).await?;
        self.count_clicks(std::slice::from_mut(&mut link)).await?;
        Ok(link)
    }

    /// With their clicks, each under its code's key.
    pub async fn by_code(&self, keys: &[String]) -> Result<HashMap<String, Link>> {
        let mut links = self.load(keys).await?;
        self.count_clicks(&mut links).await?;
        Ok(by_key(links))
    }

    pub(super) async fn managed(&self, actor: Actor, code: &Code) -> Result<Link> {
        self.find(code).await?.filter(|link| link.is_managed_by(actor)).ok_or_else(Code::not_found)
    }

    /// The twin that has this very spelling, or else the link that has its folded form.
    pub(super) async fn find(&self, code: &Code) -> Result<Option<Link>> {
        let keys = [code.as_twin().key().to_owned(), code.key().to_owned()];
        let mut links = self.load(&keys).await?;
        // Reading it in the other regions copies it to this one.
        if links.is_empty() && self.stores.has_other_regions() && self.resolver.read(code.key()).await?.is_some() {
            links = self.load(&keys).await?;
        }
        Ok(links.into_iter().max_by_key(|link| link.code.is_twin()))
    }

    pub(super) async fn load(&self, keys: &[String]) -> Result<Vec<Link>> {
        if keys.is_empty() { Ok(Vec::new()) } else { self.stores.current().await?.load(keys).await }
    }

    pub(super) async fn count_clicks(&self, links: &mut [Link]) -> Result<()> {
        if links.is_empty() {
            return Ok(());
        }
        let totals = self.stores.current().await?.click_totals(&keys_of(links)).await?;
        for link in links {
            link.clicks = link.imported_clicks + totals.get(link.code.key()).unwrap_or(&0);
        }
        Ok(())
    }
}

pub(super) fn keys_of(links: &[Link]) -> Vec<String> {
    links.iter().map(|link| link.code.key().to_owned()).collect()
}

pub(super) fn by_key(links: Vec<Link>) -> HashMap<String, Link> {
    links.into_iter().map(|link| (link.code.key().to_owned(), link)).collect()
}
