//! Claiming a code. A generated one belongs to this region, which decides alone. All regions decide on an alias.

use std::collections::HashSet;

use base::{Error, Result, limits};
use chrono::{DateTime, Utc, serde::ts_microseconds};
use scylla::value::CqlValue;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Cassandra, cql,
    cql::{EachQuorum, LocalQuorum, Slot, Swap},
    follow_ups::Pending,
    lists::Listing,
    record::{AS_MADE, Record},
};
use crate::{
    Code, Link, code_generator,
    follow_up::FollowUp,
    store::{Change, Claim, Creation, Reach, Request},
};

/// Links that one app may be making. More are refused.
pub const AT_ONCE: usize = 256;
const BATCH: usize = 500;

/// What an idempotency key holds. It is written before the link, so whoever sends the key again makes that same link.
#[derive(Serialize, Deserialize)]
pub struct Intent {
    pub fingerprint: Vec<u8>,
    pub spelling: String,
    /// Tells that link from another with its code.
    #[serde(with = "ts_microseconds")]
    pub created_at: DateTime<Utc>,
}

impl Intent {
    fn read(body: &str, request: &Request) -> Result<Self> {
        let intent: Self = serde_json::from_str(body).map_err(Error::internal)?;
        if intent.fingerprint == request.fingerprint { Ok(intent) } else { Err(Error::KeyReused) }
    }
}

pub fn row(key: &str, part: i8, reach: Reach) -> Slot {
    let swap = "update @link set body = ? where code = ? and part = ? if body = ?";
    Slot { swap, key: vec![CqlValue::Text(key.to_owned()), CqlValue::TinyInt(part)], reach }
}

fn key_of(request: &Request) -> Slot {
    let swap = "update @request set body = ? where caller = ? and key = ? if body = ?";
    let key = vec![CqlValue::Blob(request.caller.clone()), CqlValue::Text(request.key.clone())];
    Slot { swap, key, reach: Reach::ThisRegion }
}

impl Cassandra {
    pub(super) async fn link_made_by(&self, request: &Request) -> Result<Option<Link>> {
        let query = "select body from @request where caller = ? and key = ?";
        let mut rows = self.cql.rows::<(String,)>(query, LocalQuorum, (&request.caller, &request.key)).await?;
        let Some((body,)) = rows.pop() else { return Ok(None) };
        let intent = Intent::read(&body, request)?;
        let link = self.link(Code::spelt(intent.spelling).key()).await?;
        Ok(link.filter(|link| link.created_at == intent.created_at))
    }

    pub(super) async fn claim(&self, Claim { link, is_alias, is_screened, request }: &Claim) -> Result<Creation> {
        let _place = self.making.try_acquire().map_err(|_| Error::Overloaded)?;
        limits::leave_lane();
        if *is_alias {
            self.cql.require_other_regions()?;
        }
        let (mut link, mut intent) = (link.clone(), None);
        if let Some(request) = request {
            intent = Some((request, self.settle_on(&mut link, request).await?));
        }
        if !self.claim_codes(&[&link], *is_alias, *is_screened).await?.is_empty() {
            if *is_alias {
                self.announce_new(vec![Change::to(&link)]).await;
            }
            return Ok(Creation::Made(link));
        }
        let Some((request, intent)) = intent else { return Ok(Creation::Taken) };
        // The claim that won may not have reached the replicas yet that a plain read would ask.
        let holder = self.cql.rows(super::READ_LINK, agreement(*is_alias), (link.code.key(),)).await?;
        let holder = Record::from_rows(link.code.key(), holder)?.map(Record::into_link).transpose()?;
        if let Some(holder) = holder.filter(|holder| holder.created_at == link.created_at) {
            return Ok(Creation::MadeBefore(holder));
        }
        self.cql.swap(&key_of(request), Some(&intent), None, |_| false).await?;
        Ok(Creation::Taken)
    }

    pub(super) async fn claim_aliases(&self, links: &[&Link]) -> Result<HashSet<String>> {
        let mut made = HashSet::new();
        for links in links.chunks(BATCH) {
            let won = self.claim_codes(links, true, true).await?;
            let twins = Vec::from_iter(won.iter().filter(|link| link.code.is_twin()).map(|link| Change::to(link)));
            self.announce_new(twins).await;
            made.extend(won.iter().map(|link| link.code.key().to_owned()));
        }
        Ok(made)
    }

    /// Makes `link` the one that the key stands for, and returns what the key holds.
    async fn settle_on(&self, link: &mut Link, request: &Request) -> Result<String> {
        let (fingerprint, spelling) = (request.fingerprint.clone(), link.code.to_string());
        let ours = json!(Intent { fingerprint, spelling, created_at: link.created_at }).to_string();
        let Swap::Found(Some(earlier)) = self.cql.swap(&key_of(request), None, Some(&ours), |_| false).await? else {
            return Ok(ours);
        };
        let intent = Intent::read(&earlier, request)?;
        (link.code, link.created_at) = (Code::spelt(intent.spelling), intent.created_at);
        Ok(earlier)
    }

    /// Returns the links that got their codes.
    async fn claim_codes<'a>(
        &self,
        links: &[&'a Link],
        are_aliases: bool,
        are_screened: bool,
    ) -> Result<Vec<&'a Link>> {
        let mut links = links.to_vec();
        if are_aliases {
            let looks = Vec::from_iter(links.iter().map(|link| self.seems_free(link.code.key())));
            links = those(links, cql::all(looks).await?);
        }
        let listings = Vec::from_iter(links.iter().flat_map(|link| Listing::all_of(link)));
        let follow_ups = links
            .iter()
            .filter(|_| are_screened)
            .map(|link| Pending { follow_up: FollowUp::for_new(link), edit: None });
        let follow_ups = Vec::from_iter(follow_ups);
        futures::try_join!(self.listings.add(listings), self.follow_ups.append(follow_ups))?;

        let reach = if are_aliases { Reach::AllRegions } else { Reach::ThisRegion };
        let claims = Vec::from_iter(links.iter().map(|link| self.claim_code(link, reach)));
        Ok(those(links, cql::all(claims).await?))
    }

    async fn claim_code(&self, link: &Link, reach: Reach) -> Result<bool> {
        let (row, body) = (row(link.code.key(), AS_MADE, reach), Record::body_of(link));
        Ok(matches!(self.cql.swap(&row, None, Some(&body), |found| found == body).await?, Swap::Done))
    }

    /// A majority of all replicas can miss a code that one region has generated, so such a code is sought in each.
    async fn seems_free(&self, key: &str) -> Result<bool> {
        let level = if code_generator::region_of(key).is_some() { EachQuorum } else { LocalQuorum };
        Ok(self.cql.rows::<(i8, String)>(super::READ_LINK, level, (key,)).await?.is_empty())
    }

    /// Someone may just have been cached a miss. That ends by itself within seconds, so a failure is let pass.
    async fn announce_new(&self, links: Vec<Change>) {
        let _ = self.changes.append(links).await;
    }
}

fn agreement(is_alias: bool) -> cql::Consistency {
    if is_alias { cql::Consistency::Serial } else { cql::Consistency::LocalSerial }
}

fn those(links: Vec<&Link>, verdicts: Vec<bool>) -> Vec<&Link> {
    links.into_iter().zip(verdicts).filter_map(|(link, is_kept)| is_kept.then_some(link)).collect()
}
