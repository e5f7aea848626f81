//! Editing a link. A region does so by itself, also while it is cut off, and `record.rs` merges the outcomes.

use base::Result;

use super::{
    Cassandra, claim, cql,
    cql::Swap,
    follow_ups::Pending,
    lists::Listing,
    record::{Edit, Edits, Record},
};
use crate::{
    Link,
    store::{Change, Reach, Revision},
};

struct Attempt {
    link: Link,
    /// This region's row, as it was read.
    before: Option<String>,
    edit: Edit,
}

impl Cassandra {
    pub(super) async fn edit(&self, revisions: &[Revision]) -> Result<Vec<Link>> {
        let reads = Vec::from_iter(revisions.iter().map(|one| self.record(one.link.code.key(), Reach::ThisRegion)));
        let records = cql::all(reads).await?;

        let (mut attempts, mut listings, mut follow_ups) = (Vec::new(), Vec::new(), Vec::new());
        for (Revision { link, follow_up }, record) in revisions.iter().zip(records) {
            let Some(record) = record.filter(|record| record.version() + 1 == link.version) else { continue };
            let (edit, before) = (record.edit(self.region, link), record.body_in(self.region).map(String::from));
            if Record::into_link(record)?.target.host() != link.target.host() {
                listings.extend(Listing::by_host(link));
            }
            follow_ups.push(Pending { follow_up: follow_up.clone(), edit: Some(edit.mark) });
            attempts.push(Attempt { link: Link { edits: edit.seen.clone(), ..link.clone() }, before, edit });
        }
        let changes = Vec::from_iter(attempts.iter().map(|attempt| Change::to(&attempt.link)));
        futures::try_join!(
            self.listings.add(listings),
            self.follow_ups.append(follow_ups),
            self.changes.append(changes)
        )?;

        let swaps = Vec::from_iter(attempts.into_iter().map(|attempt| self.attempt(attempt)));
        Ok(cql::all(swaps).await?.into_iter().flatten().collect())
    }

    async fn attempt(&self, Attempt { link, before, edit }: Attempt) -> Result<Option<Link>> {
        let row = claim::row(link.code.key(), self.region as i8, Reach::ThisRegion);
        let is_ours = |found: &str| Edits::read(found).is_ok_and(|edits| edits.outcome_of(edit.mark) == Some(true));
        let swap = self.cql.swap(&row, before.as_deref(), Some(&edit.body), is_ours).await?;
        Ok(matches!(swap, Swap::Done).then_some(link))
    }
}
