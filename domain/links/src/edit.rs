//! Changing a link, and switching it off and on.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{self, Action, Field},
    hall_time::TimeZone,
    msg,
};
use chrono::{DateTime, Utc};
use uuid::Uuid;

use crate::{Code, Link, Links, MOST_TRIES, Status, Target, gate, link, reports, revise, store::Revision, target};

/// What is None stays as it is.
#[derive(Clone, Debug, Default)]
pub struct Changes<'a> {
    /// The versions that the caller may have read. A link that is at any other is left alone.
    pub seen: Option<&'a [i64]>,
    pub url: Option<&'a str>,
    pub status: Option<Status>,
    /// `Some(None)` clears the expiry.
    pub expires_at: Option<Option<DateTime<Utc>>>,
    pub title: Option<&'a str>,
    pub tags: Option<&'a str>,
    pub permanent: Option<bool>,
    pub forward_query: Option<bool>,
    /// An empty one takes the password away.
    pub password: Option<&'a str>,
    /// `Some(None)` takes the cap away, and forgets the visits that were used.
    pub max_visits: Option<Option<i64>>,
}

#[derive(Debug)]
pub struct Edited {
    pub link: Link,
    /// If not, nothing was written.
    pub is_changed: bool,
}

impl Links {
    pub async fn edit(&self, actor: Actor, code: &Code, changes: &Changes<'_>) -> Result<Edited> {
        let mut old = self.managed(actor, code).await?;
        let password_hash = match changes.password {
            Some(typed) => Some(gate::hash(typed).await?),
            None => None,
        };
        for _ in 0..MOST_TRIES {
            let stored = match self.revision(actor, &old, changes, password_hash.clone()).await? {
                Some(revision) => self.replace(&[revision]).await?.pop(),
                None => Some(old.clone()),
            };
            if let Some(mut link) = stored {
                let answers_reports = changes.status == Some(Status::Malicious)
                    && self.has_database()
                    && !reports::close(&mut *self.db.acquire().await?, &link.code, None).await?.is_empty();
                self.count_clicks(std::slice::from_mut(&mut link)).await?;
                return Ok(Edited { is_changed: link.version != old.version || answers_reports, link });
            }
            old = self.managed(actor, code).await?;
        }
        Err(Error::Overloaded)
    }

    /// None if the link is as the changes would leave it.
    async fn revision(
        &self,
        actor: Actor,
        old: &Link,
        changes: &Changes<'_>,
        password_hash: Option<Option<String>>,
    ) -> Result<Option<Revision>> {
        if changes.seen.is_some_and(|seen| !seen.contains(&old.version)) {
            return Err(Error::Stale(msg!("link-stale")));
        }
        let mut new = Link {
            target: changes.url.map_or_else(|| Ok(old.target.clone()), |url| self.target_for(old, url))?,
            status: changes.status.unwrap_or(old.status),
            expires_at: changes.expires_at.map_or(Ok(old.expires_at), link::expiry)?,
            title: changes.title.map(link::title).transpose()?.unwrap_or_else(|| old.title.clone()),
            tags: changes.tags.map(link::tags).transpose()?.unwrap_or_else(|| old.tags.clone()),
            permanent: changes.permanent.unwrap_or(old.permanent),
            forward_query: changes.forward_query.unwrap_or(old.forward_query),
            password_hash: password_hash.unwrap_or_else(|| old.password_hash.clone()),
            max_visits: changes.max_visits.map_or(Ok(old.max_visits), gate::cap)?,
            ..old.clone()
        };
        if new.max_visits.is_none() {
            new.visits_used = 0;
        }
        if new.target != old.target {
            // A new target speaks for the theatre as a new link would, and the owner may have left its staff.
            self.require_maker(Some(actor)).await?;
        }
        if !old.may_become(new.status, actor) {
            return Err(Error::Forbidden);
        }
        if let Some(status) = changes.status {
            let by_staff = actor.is(Role::Operator) && old.owner != Some(actor.id);
            new.disabled_by_staff = status != Status::Active && (by_staff || old.disabled_by_staff);
            new.status_before_denial = None;
        } else if new.target != old.target {
            // The new host is checked below, so the deny list no longer has a say.
            new.status = new.status_before_denial.take().unwrap_or(new.status);
        }
        if revise::needs_screening(old, &new) {
            self.require_fit(&new.target, || actor.id.to_string()).await?;
        }
        let entry = describe(old, &new);
        Ok((new != *old).then(|| Revision::of(old, new).audited(Some(actor.id), entry)))
    }

    fn target_for(&self, link: &Link, url: &str) -> Result<Target> {
        let ours = &self.generator.addresses;
        let given = Target::parse(url, ours)?;
        match link.site_query.as_deref().filter(|_| ours.is_ours(given.url())) {
            Some(query) => Target::parse(&target::with_query(given.as_str(), query), ours),
            None => Ok(given),
        }
    }
}

fn describe(old: &Link, new: &Link) -> audit::Entry {
    let expiry = |link: &Link| link.expires_at.map(|end| msg!("link-time-in-utc", time = TimeZone::UTC.at(end)));
    let passwords = old.password_hash.as_ref().zip(new.password_hash.as_ref());
    audit::Entry::new(Action::ChangedLink, Uuid::nil(), new.code.spelling())
        .change(Field::Target, old.target.as_str(), new.target.as_str())
        .change(Field::Status, old.status.label(), new.status.label())
        .change(Field::DisabledByStaff, old.disabled_by_staff, new.disabled_by_staff)
        .change(Field::Expiry, expiry(old), expiry(new))
        .change(Field::Title, &old.title, &new.title)
        .change(Field::Tags, old.tags.join(", "), new.tags.join(", "))
        .change(Field::Permanent, old.permanent, new.permanent)
        .change(Field::ForwardsTheQuery, old.forward_query, new.forward_query)
        .change(Field::HasPassword, old.password_hash.is_some(), new.password_hash.is_some())
        .change(Field::PasswordReplaced, false, passwords.is_some_and(|(old, new)| old != new))
        .change(Field::MostVisits, old.max_visits, new.max_visits)
}
