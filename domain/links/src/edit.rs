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

use crate::{Code, Link, Links, Status, Target, gate, link, policy, reports, screening, store, target};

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
        let mut password_hash = None;
        // Before the row is locked, since visitors to a link with a cap wait for that lock.
        if let Some(typed) = changes.password {
            self.get(actor, code).await?;
            password_hash = Some(gate::hash(typed).await?);
        }
        let mut tx = self.db.begin().await?;
        let code = &store::identify(&mut *tx, code).await?;
        sqlx::query!("select from link where code = $1 for no key update", code.key()).execute(&mut *tx).await?;
        let old = link::managed(&mut *tx, actor, code).await?;
        if changes.seen.is_some_and(|seen| !seen.contains(&old.version)) {
            return Err(Error::Stale(msg!("link-stale")));
        }
        let mut new = Link {
            target: changes.url.map_or_else(|| Ok(old.target.clone()), |url| self.target_for(&old, url))?,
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
            policy::require_maker(&mut tx, Some(actor)).await?;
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
        if new.target != old.target || (new.status == Status::Active && old.status != Status::Active) {
            self.require_fit(&mut tx, &new.target, || actor.id.to_string()).await?;
            screening::queue(&mut tx, [&new]).await?;
        }
        let answers_reports =
            changes.status == Some(Status::Malicious) && !reports::close(&mut tx, code, None).await?.is_empty();
        if new == old && !answers_reports {
            return Ok(Edited { link: old, is_changed: false });
        }
        new.version += 1;
        store::update(&mut tx, &new).await?;
        describe(&old, &new).record(&mut tx, actor).await?;
        tx.commit().await?;

        self.resolver.write_through(&new).await;
        Ok(Edited { link: new, is_changed: true })
    }

    fn target_for(&self, link: &Link, url: &str) -> Result<Target> {
        let ours = &self.mint.addresses;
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
