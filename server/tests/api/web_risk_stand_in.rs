//! A stand-in for Web Risk's Update API, written from its reference. It answers 400 to any other parameter.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Json,
    extract::{Query, State},
    http::{StatusCode, Uri},
};
use base::secret::hash;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

pub const KEY: &str = "a-key-for-web-risk";
/// The other lists are empty.
const LIST: &str = "SOCIAL_ENGINEERING";

#[derive(Clone)]
pub struct WebRisk {
    pub url: String,
    state: Arc<Mutex<Lists>>,
}

#[derive(Default)]
pub struct Lists {
    /// The whole hashes that are listed.
    pub hashes: BTreeSet<Vec<u8>>,
    /// Prefixes can outnumber hashes, as when another address begins alike.
    pub prefixes: BTreeSet<Vec<u8>>,
    pub is_down: bool,
    /// Each path and query that it was sent.
    pub heard: Vec<String>,
    /// What it has handed out. A version token is a place in this.
    versions: Vec<BTreeSet<Vec<u8>>>,
}

impl WebRisk {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let stand_in = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        tokio::spawn(
            axum::serve(listener, axum::Router::new().fallback(answer).with_state(stand_in.clone())).into_future(),
        );
        stand_in
    }

    pub fn lists(&self) -> MutexGuard<'_, Lists> {
        self.state.lock().unwrap()
    }

    /// `entry` is a canonical host and path.
    pub fn list(&self, entry: &str, prefix_size: usize) {
        let mut lists = self.lists();
        lists.prefixes.insert(hash(entry)[..prefix_size].to_vec());
        lists.hashes.insert(hash(entry));
    }
}

async fn answer(
    State(stand_in): State<WebRisk>,
    uri: Uri,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Json<Value>, StatusCode> {
    let mut lists = stand_in.lists();
    lists.heard.push(uri.to_string());
    let has = |name: &str, value: &str| query.iter().any(|pair| pair.0 == name && pair.1 == value);
    let has_only = |names: &[&str]| query.iter().all(|(name, _)| name == "key" || names.contains(&name.as_str()));
    let bytes = |name: &str| {
        let text = query.iter().find(|pair| pair.0 == name).map_or("", |pair| &pair.1);
        BASE64_URL_SAFE.decode(text).map_err(|_| StatusCode::BAD_REQUEST)
    };
    match uri.path() {
        _ if lists.is_down => Err(StatusCode::SERVICE_UNAVAILABLE),
        _ if !has("key", KEY) => Err(StatusCode::FORBIDDEN),
        "/v1/hashes:search" if has_only(&["hashPrefix", "threatTypes"]) && has("threatTypes", LIST) => {
            Ok(Json(lists.search(&bytes("hashPrefix")?)))
        }
        "/v1/threatLists:computeDiff"
            if has_only(&["threatType", "versionToken", "constraints.supportedCompressions"])
                && has("constraints.supportedCompressions", "RAW") =>
        {
            let now = if has("threatType", LIST) { lists.prefixes.clone() } else { BTreeSet::new() };
            Ok(Json(lists.difference(&bytes("versionToken")?, now)))
        }
        _ => Err(StatusCode::BAD_REQUEST),
    }
}

impl Lists {
    fn search(&self, prefix: &[u8]) -> Value {
        let until = Utc::now() + TimeDelta::minutes(5);
        let threat = |hash| json!({ "threatTypes": [LIST], "hash": BASE64_URL_SAFE.encode(hash), "expireTime": until });
        match Vec::from_iter(self.hashes.iter().filter(|hash| hash.starts_with(prefix)).map(threat)) {
            threats if threats.is_empty() => json!({ "negativeExpireTime": until }),
            threats => json!({ "threats": threats, "negativeExpireTime": until }),
        }
    }

    fn difference(&mut self, token: &[u8], now: BTreeSet<Vec<u8>>) -> Value {
        let known = token.first().map(|&version| self.versions[usize::from(version)].clone());
        let (kind, old) = (if known.is_some() { "DIFF" } else { "RESET" }, known.unwrap_or_default());
        let removed = old.iter().enumerate().filter(|(_, prefix)| !now.contains(*prefix)).map(|(place, _)| place);
        let added = (4..=32).filter_map(|size| {
            let bytes = Vec::from_iter(now.difference(&old).filter(|prefix| prefix.len() == size).flatten().copied());
            (!bytes.is_empty()).then(|| json!({ "prefixSize": size, "rawHashes": BASE64_STANDARD.encode(bytes) }))
        });
        let whole = Vec::from_iter(now.iter().flatten().copied());
        let update = json!({
            "responseType": kind,
            "removals": { "rawIndices": { "indices": Vec::from_iter(removed) } },
            "additions": { "rawHashes": Vec::from_iter(added) },
            "checksum": { "sha256": BASE64_STANDARD.encode(<sha2::Sha256 as sha2::Digest>::digest(whole)) },
            "newVersionToken": BASE64_STANDARD.encode([u8::try_from(self.versions.len()).unwrap(), 0xfb, 0xff]),
            "recommendedNextDiff": Utc::now() + TimeDelta::minutes(30),
        });
        self.versions.push(now);
        update
    }
}
