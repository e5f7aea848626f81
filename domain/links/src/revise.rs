//! Writing a changed link, and the changes that the site makes to many links at once.

use base::{Error, Result, audit::Entry, ids::AccountId, outbox::Job};

use crate::{
    BATCH, Link, Links, MOST_TRIES, Status,
    follow_up::FollowUp,
    store::{Query, Revision},
};

/// It leads people somewhere that it did not.
pub(super) fn needs_screening(old: &Link, new: &Link) -> bool {
    new.target != old.target || new.status < old.status && new.status == Status::Active
}

impl Revision {
    pub(super) fn of(old: &Link, new: Link) -> Self {
        let screen = needs_screening(old, &new);
        let follow_up = FollowUp { code: new.code.key().to_owned(), screen, purge: true, audit: None };
        Self { link: Link { version: old.version + 1, ..new }, follow_up }
    }

    pub(super) fn audited(mut self, by: Option<AccountId>, entry: Entry) -> Self {
        self.follow_up.audit = Some((by, entry));
        self
    }
}

impl Links {
    /// Returns the links that were written.
    pub(super) async fn replace(&self, revisions: &[Revision]) -> Result<Vec<Link>> {
        let written = self.stores.ask(|store| store.replace(revisions)).await?;
        // Many at once would only crowd the shared cache. Every app hears of them from the store.
        if let [link] = written.as_slice() {
            self.resolver.write_through(link).await;
        }
        Ok(written)
    }

    /// `change` is given each link as it stands. Returns how many it changed.
    pub(super) async fn revise(&self, links: Vec<Link>, change: impl Fn(&Link) -> Option<Revision>) -> Result<usize> {
        let (mut links, mut changed) = (links, 0);
        for _ in 0..MOST_TRIES {
            let revisions = Vec::from_iter(links.iter().filter_map(&change));
            if revisions.is_empty() {
                return Ok(changed);
            }
            let written = crate::link::by_key(self.replace(&revisions).await?);
            changed += written.len();
            let lost =
                revisions.into_iter().map(|revision| revision.follow_up.code).filter(|key| !written.contains_key(key));
            let lost = Vec::from_iter(lost);
            links = self.load(&lost).await?;
        }
        Err(Error::Overloaded)
    }

    /// For the site, and not for a person. One that a deny entry has stopped will come back disabled.
    pub async fn disable(&self, keys: &[String]) -> Result<()> {
        let disabled = |link: &Link| {
            let mut new = link.clone();
            let status = new.status_before_denial.as_mut().unwrap_or(&mut new.status);
            *status = Status::Disabled.max(*status);
            (new != *link).then(|| Revision::of(link, new))
        };
        for keys in keys.chunks(BATCH) {
            self.revise(self.load(keys).await?, disabled).await?;
        }
        Ok(())
    }

    /// Leaves a closed account's links to the staff, as many as there is time for in one job. It queues the next.
    pub async fn disown(&self, owner: AccountId, after: Option<String>) -> Result<()> {
        let page = self.stores.current().await?.list(&Query { after, ..Query::newest(Some(owner), BATCH) }).await?;
        let disowned = |link: &Link| link.owner.map(|_| Revision::of(link, Link { owner: None, ..link.clone() }));
        self.revise(page.items, disowned).await?;
        if let Some(last) = page.next {
            Job::DisownLinks { owner, after: Some(last.key().to_owned()) }
                .enqueue(&mut *self.db.acquire().await?)
                .await?;
        }
        Ok(())
    }
}
