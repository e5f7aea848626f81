//! The few single values that a keyspace holds: whose it is, the site's terms, and each region's heartbeat.

use std::time::Duration;

use base::{Error, Result};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{
    Cassandra,
    cql::{Cql, EachQuorum, LocalQuorum},
};
use crate::store::Reach;

const WRITE: &str = "insert into @note (name, body) values (?, ?)";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// The site's for ever, also after a restore.
    pub code_key: Vec<u8>,
    pub regions: Vec<String>,
}

impl Site {
    pub async fn read(cql: &Cql) -> Result<Option<Self>> {
        read(cql, "site", Reach::ThisRegion).await
    }

    pub async fn write(&self, cql: &Cql) -> Result<()> {
        cql.write(WRITE, EachQuorum, ("site", json!(self).to_string())).await
    }
}

impl Cassandra {
    /// None until the links have moved here, and an app has run since.
    pub(crate) async fn terms<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        // After a cut, that is quicker than waiting for the hints.
        match read(&self.cql, "terms", Reach::AllRegions).await {
            Err(_) => read(&self.cql, "terms", Reach::ThisRegion).await,
            terms => terms,
        }
    }

    pub(crate) async fn set_terms<T>(&self, terms: &T, as_of: DateTime<Utc>) -> Result<()>
    where
        T: Serialize + DeserializeOwned + PartialEq,
    {
        if read(&self.cql, "terms", Reach::ThisRegion).await.ok().flatten().as_ref() == Some(terms) {
            return Ok(());
        }
        let write = "insert into @note (name, body) values ('terms', ?) using timestamp ?";
        self.cql.write(write, LocalQuorum, (json!(terms).to_string(), as_of.timestamp_micros())).await
    }

    /// Writes this region's heartbeat, and returns the age of each other region's as it has arrived here.
    pub async fn replication_lag(&self) -> Result<Vec<(&str, Duration)>> {
        let (name, mut lags) = (|region: &str| format!("heartbeat {region}"), Vec::new());
        for (number, region) in self.regions().iter().enumerate() {
            if number == self.region {
                self.cql.write(WRITE, LocalQuorum, (name(region), json!(Utc::now()).to_string())).await?;
            } else if let Some(beat) = read::<DateTime<Utc>>(&self.cql, &name(region), Reach::ThisRegion).await? {
                lags.push((region.as_str(), (Utc::now() - beat).to_std().unwrap_or_default()));
            }
        }
        Ok(lags)
    }

    /// While they cannot be reached, whatever needs them is refused at once.
    pub async fn reaches_other_regions(&self) -> bool {
        self.cql.reaches_other_regions().await
    }
}

async fn read<T: DeserializeOwned>(cql: &Cql, name: &str, reach: Reach) -> Result<Option<T>> {
    let body = cql.rows_within::<(String,)>("select body from @note where name = ?", reach, (name,)).await?.pop();
    body.map(|(body,)| serde_json::from_str(&body).map_err(Error::internal)).transpose()
}
