//! Taking in links from PostgreSQL. These are the only writes to a link's row without a condition, and all of them
//! come before the first with one.

use base::Result;
use chrono::NaiveDate;
use serde_json::json;
use uuid::Uuid;

use super::{
    Cassandra,
    claim::Intent,
    clicks::{self, Total},
    cql,
    cql::EachQuorum,
    gatherer::Writer,
    lists::{Lister, Listing},
    record::{AS_MADE, Record},
};
use crate::{
    Link,
    clicks::Device,
    store::{Change, Reach, Request},
};

/// Some links, with all that belongs to them.
#[derive(Default)]
pub struct LinkBatch {
    pub links: Vec<Link>,
    pub(in crate::store) clicks: Vec<(String, Device, NaiveDate, String, i64)>,
    /// Each with the key of the link that it made.
    pub(in crate::store) requests: Vec<(Request, String)>,
}

impl LinkBatch {
    pub fn of(links: Vec<Link>) -> Self {
        Self { links, ..Self::default() }
    }
}

impl Cassandra {
    /// Into every region. Copying a link again replaces it.
    pub async fn copy_in(&self, LinkBatch { links, clicks, requests }: &LinkBatch) -> Result<()> {
        let rows =
            Vec::from_iter(links.iter().map(|link| (Record::body_of(link), link.code.key().to_owned(), AS_MADE)));
        let rows = cql::in_batches(&rows, |_, _| false, |row| row.0.len());
        let listings = Vec::from_iter(links.iter().flat_map(Listing::all_of));
        let mut totals = Vec::new();
        for (code, device, day, referrer, clicks) in clicks {
            totals.push(Total { code, device: *device, day: *day, referrer, since: Uuid::nil(), clicks: *clicks });
        }
        let mut keys = Vec::new();
        for (Request { caller, key, fingerprint }, code) in requests {
            for link in links.iter().filter(|link| link.code.key() == code) {
                let intent = Intent {
                    fingerprint: fingerprint.clone(),
                    spelling: link.code.to_string(),
                    created_at: link.created_at,
                };
                keys.push((json!(intent).to_string(), caller.clone(), key.clone()));
            }
        }
        let keys = cql::in_batches(&keys, |_, _| false, |row| row.0.len());
        let mut lister = Lister::new(self.cql.clone(), EachQuorum);
        futures::try_join!(
            self.cql.write_all("update @link set body = ? where code = ? and part = ?", EachQuorum, rows),
            self.cql.write_all("update @request set body = ? where caller = ? and key = ?", EachQuorum, keys),
            lister.write(listings),
            clicks::write(&self.cql, EachQuorum, totals),
        )?;
        Ok(())
    }

    /// The keys of the links that read differently here, or whose clicks do.
    pub(in crate::store) async fn differences(&self, batch: &LinkBatch) -> Result<Vec<String>> {
        let looks = Vec::from_iter(batch.links.iter().map(|link| self.has_the_same(link, batch)));
        let verdicts = cql::all(looks).await?;
        Ok(batch
            .links
            .iter()
            .zip(verdicts)
            .filter(|(_, is_same)| !is_same)
            .map(|(link, _)| link.code.key().to_owned())
            .collect())
    }

    pub(in crate::store) async fn announce(&self, changes: Vec<Change>) -> Result<()> {
        self.changes.append(changes).await
    }

    async fn has_the_same(&self, link: &Link, batch: &LinkBatch) -> Result<bool> {
        let key = link.code.key();
        let copy = self.record(key, Reach::ThisRegion).await?.map(Record::into_link).transpose()?;
        let by_people =
            batch.clicks.iter().filter(|row| row.0 == key && row.1 != Device::Bot).map(|row| row.4).sum::<i64>();
        Ok(copy.as_ref() == Some(link) && (by_people == 0 || clicks::total(&self.cql, key).await? == by_people))
    }
}
