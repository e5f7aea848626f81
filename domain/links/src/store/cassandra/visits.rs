//! Counting the visits of a link that has a cap. All regions decide on each, so while they cannot agree none is let through.

use base::{Error, Result};
use scylla::value::CqlValue;

use super::{
    Cassandra,
    cql::{LocalQuorum, Slot, Swap},
    record::Record,
};
use crate::{Code, MOST_TRIES, store::Reach};

impl Cassandra {
    pub(super) async fn visits_taken(&self, key: &str, record: &Record) -> Result<i64> {
        let Some((round, _)) = record.cap() else { return Ok(0) };
        count_in(self.visits(key, round).await?.as_deref())
    }

    pub(super) async fn let_through(&self, key: &str) -> Result<bool> {
        let record = self.record(key, Reach::ThisRegion).await?.ok_or_else(Code::not_found)?;
        let Some((round, most)) = record.cap() else { return Ok(true) };
        let swap = "update @visit set body = ? where code = ? and round = ? if body = ?";
        let slot =
            Slot { swap, key: vec![CqlValue::Text(key.to_owned()), CqlValue::BigInt(round)], reach: Reach::AllRegions };

        let mut held = self.visits(key, round).await?;
        for _ in 0..MOST_TRIES {
            let taken = count_in(held.as_deref())?;
            if taken >= most {
                return Ok(false);
            }
            // The random number tells this visit from another app's.
            let ours = format!("{} {}", taken + 1, rand::random::<u64>());
            match self.cql.swap(&slot, held.as_deref(), Some(&ours), |found| found == ours).await? {
                Swap::Done => return Ok(true),
                Swap::Found(found) => held = found,
            }
        }
        Err(Error::Overloaded)
    }

    async fn visits(&self, key: &str, round: i64) -> Result<Option<String>> {
        let query = "select body from @visit where code = ? and round = ?";
        Ok(self.cql.rows::<(String,)>(query, LocalQuorum, (key, round)).await?.pop().map(|(body,)| body))
    }
}

fn count_in(body: Option<&str>) -> Result<i64> {
    body.and_then(|body| body.split(' ').next()).map_or(Ok(0), |count| count.parse().map_err(Error::internal))
}
