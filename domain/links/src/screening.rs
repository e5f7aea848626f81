//! Keeping links off denied hosts and listed addresses. Making a link checks both, and the worker checks again: an
//! entry can be added while a link is being made, and the sweep for it would not see that link.

use base::{Result, flags::Flag, outbox::Job};
use sqlx::{PgConnection, PgTransaction};
use uuid::Uuid;

use crate::{
    BATCH, Link, Links, Status, Target,
    hosts::Rules,
    store::{Covered, Revision},
};

impl Links {
    pub(super) async fn require_fit(&self, target: &Target, maker: impl FnOnce() -> String) -> Result<()> {
        self.rules_for(&[target]).await?.check(&self.generator.addresses, target)?;
        // Web Risk's lists are in the database.
        match self.web_risk.as_ref().filter(|_| self.has_database() && self.flags.is_on(Flag::Screening, maker)) {
            Some(web_risk) => web_risk.refuse_if_listed(&self.db, target).await,
            None => Ok(()),
        }
    }

    pub async fn screen(&self, keys: &[String]) -> Result<()> {
        let mut tx = self.hold_the_list().await?;
        self.condemn(&mut tx, keys).await?;
        Ok(tx.commit().await?)
    }

    /// One step for the deny entries that are new. It queues the next, until none is left.
    pub async fn sweep(&self) -> Result<()> {
        let mut tx = self.hold_the_list().await?;
        let rules = sqlx::query!(
            "select host_key, swept_to from host_rule where not swept order by host_key limit $1 for update skip locked",
            BATCH as i64
        );
        let rules = rules.map(|rule| (rule.host_key, rule.swept_to)).fetch_all(&mut *tx).await?;
        if rules.is_empty() {
            return Ok(());
        }
        let covered = self.stores.current().await?.under_hosts(&rules, BATCH).await?;
        self.condemn(&mut tx, &keys_in(&covered)).await?;

        let last = covered.get(BATCH - 1);
        let swept =
            Vec::from_iter(rules[..last.map_or(rules.len(), |last| last.host)].iter().map(|rule| rule.0.clone()));
        sqlx::query!(
            "update host_rule set swept = host_key = any($1), swept_to = case when host_key = $2 then $3 else '' end
             where list = 'deny' and host_key = any($1::text[] || $2::text)",
            &swept,
            last.map(|last| rules[last.host].0.as_str()),
            last.map(|last| last.place.as_str()),
        )
        .execute(&mut *tx)
        .await?;
        Job::SweepDeniedHosts { request: Uuid::now_v7() }.enqueue(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    /// One step for a host that is no longer denied. It queues the next, if there is one.
    pub async fn reprieve(&self, host_key: String, after: &str) -> Result<()> {
        if let (_, Some(after)) = self.reprieve_some(&host_key, after).await? {
            let next = Job::ReprieveLinks { host_key, after, request: Uuid::now_v7() };
            next.enqueue(&mut *self.db.acquire().await?).await?;
        }
        Ok(())
    }

    /// Gives links the status that they had before their host was denied, unless another entry covers them. Returns
    /// their number, and where to go on.
    pub(super) async fn reprieve_some(&self, host_key: &str, after: &str) -> Result<(usize, Option<String>)> {
        let host = [(host_key.to_owned(), after.to_owned())];
        let covered = self.stores.current().await?.under_hosts(&host, BATCH).await?;
        let links = self.load(&keys_in(&covered)).await?;
        let rules = self.rules_for(&targets_of(&links)).await?;
        let reprieved = |link: &Link| {
            let status = link.status_before_denial.filter(|_| !rules.denies(&link.target))?;
            Some(Revision::of(link, Link { status, status_before_denial: None, ..link.clone() }))
        };
        Ok((self.revise(links, reprieved).await?, covered.get(BATCH - 1).map(|last| last.place.clone())))
    }

    /// Marks those of the links whose hosts are denied as malicious.
    async fn condemn(&self, tx: &mut PgConnection, keys: &[String]) -> Result<()> {
        for keys in keys.chunks(BATCH) {
            let links = self.load(keys).await?;
            let rules = Rules::covering(tx, &targets_of(&links)).await?;
            let condemned = |link: &Link| {
                let new =
                    || Link { status: Status::Malicious, status_before_denial: Some(link.status), ..link.clone() };
                (link.status != Status::Malicious && rules.denies(&link.target)).then(|| Revision::of(link, new()))
            };
            self.revise(links, condemned).await?;
        }
        Ok(())
    }

    /// Keeps an entry from being removed meanwhile, which would bring back every link but those marked here.
    async fn hold_the_list(&self) -> Result<PgTransaction<'static>> {
        Ok(self.db.begin_with("begin; lock table host_rule in row exclusive mode").await?)
    }
}

pub(super) fn keys_in(covered: &[Covered]) -> Vec<String> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(covered.iter().map(|link| link.code.clone())))
}

pub(super) fn targets_of(links: &[Link]) -> Vec<&Target> {
    links.iter().map(|link| &link.target).collect()
}
