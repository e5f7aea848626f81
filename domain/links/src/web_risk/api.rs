//! The two calls of Web Risk's Update API.

use std::time::Duration;

use base::{Error, Result, guard::Guard};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
use chrono::{DateTime, Utc};
use moka::future::Cache;
use reqwest::Client;
use serde::{Deserialize, Deserializer, de};
use url::Url;

pub(super) const LISTS: [&str; 3] = ["MALWARE", "SOCIAL_ENGINEERING", "UNWANTED_SOFTWARE"];

/// Someone may be waiting for their link.
const FOR_A_SEARCH: Duration = Duration::from_secs(2);
const FOR_A_LIST: Duration = Duration::from_secs(50);

pub struct Api {
    client: Client,
    url: Url,
    key: String,
    guard: Guard,
    /// By prefix. Each search is paid for.
    answers: Cache<Vec<u8>, Found>,
}

/// Bytes, which JSON carries in either alphabet of base64.
#[derive(Clone, Default)]
pub(super) struct Bytes(pub Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?.replace('-', "+").replace('_', "/");
        BASE64_STANDARD.decode(text).map(Self).map_err(de::Error::custom)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Found {
    threats: Vec<Threat>,
    negative_expire_time: DateTime<Utc>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Threat {
    hash: Bytes,
    expire_time: DateTime<Utc>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Update {
    /// `RESET` or `DIFF`.
    pub response_type: String,
    pub removals: Removals,
    pub additions: Additions,
    pub checksum: Checksum,
    pub new_version_token: Bytes,
    pub recommended_next_diff: Option<DateTime<Utc>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Removals {
    pub raw_indices: Indices,
}

/// Places in the sorted list, counted from zero.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Indices {
    pub indices: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Additions {
    pub raw_hashes: Vec<Prefixes>,
}

/// Prefixes of one size, end to end.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Prefixes {
    pub prefix_size: i32,
    pub raw_hashes: Bytes,
}

/// Of the sorted list, end to end, after the update.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Checksum {
    pub sha256: Bytes,
}

impl Api {
    pub const GOOGLE: &str = "https://webrisk.googleapis.com";

    pub fn new(client: Client, url: Url, key: String) -> Self {
        Self { client, url, key, guard: Guard::new(FOR_A_SEARCH), answers: Cache::new(10_000) }
    }

    pub(super) async fn hashes_starting(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>> {
        let is_fresh = |found: &Found| {
            let ends = found.threats.iter().map(|threat| threat.expire_time);
            ends.chain([found.negative_expire_time]).all(|end| end > Utc::now())
        };
        let found = match self.answers.get(prefix).await.filter(is_fresh) {
            Some(found) => found,
            None => {
                let encoded = BASE64_URL_SAFE.encode(prefix);
                let query = [&LISTS.map(|list| ("threatTypes", list))[..], &[("hashPrefix", &encoded)]].concat();
                let found: Found = self.guard.call(self.get("hashes:search", &query, FOR_A_SEARCH)).await?;
                self.answers.insert(prefix.to_vec(), found.clone()).await;
                found
            }
        };
        Ok(found.threats.into_iter().map(|threat| threat.hash.0).collect())
    }

    pub(super) async fn update_of(&self, list: &str, token: &[u8]) -> Result<Update> {
        let token = BASE64_URL_SAFE.encode(token);
        let query = [("threatType", list), ("versionToken", &token), ("constraints.supportedCompressions", "RAW")];
        self.get("threatLists:computeDiff", &query, FOR_A_LIST).await.map_err(|cause| Error::Unavailable(cause.into()))
    }

    /// An error never quotes the address, which holds the key.
    async fn get<T: de::DeserializeOwned>(
        &self,
        call: &str,
        query: &[(&str, &str)],
        patience: Duration,
    ) -> reqwest::Result<T> {
        let request = self.client.get(format!("{}v1/{call}", self.url)).query(query).query(&[("key", &self.key)]);
        let answer = async { request.timeout(patience).send().await?.error_for_status()?.json().await };
        answer.await.map_err(reqwest::Error::without_url)
    }
}
