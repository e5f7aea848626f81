//! Redirects that a CDN keeps. Each carries its link's tag, and every change to the link queues a purge of that tag.

use std::time::Duration;

use base::{Error, Result, secret};
use chrono::Utc;
use reqwest::Client;
use url::Url;

use crate::{Code, Redirect, Resolver, follow_up::TAGS_AT_ONCE, store::Reach};

/// An app that lags more than this lets the edge keep nothing.
const MOST_LAG: Duration = Duration::from_secs(1);
/// The longest that the edge is ever told to keep a redirect.
pub const MOST_SECONDS: u32 = 300;

/// What the edge is told about one redirect.
pub struct Keeping {
    pub seconds: u32,
    pub tag: String,
}

impl Keeping {
    /// For at most `seconds`, and never past the link's expiry.
    pub fn of(resolver: &Resolver, code: &Code, redirect: &Redirect, seconds: u32) -> Option<Self> {
        let left = redirect.expires_at.map_or(i64::MAX, |end| (end - Utc::now()).num_seconds());
        let seconds = left.clamp(0, seconds.into()) as u32;
        (seconds > 0 && !redirect.has_gate && resolver.lag(Reach::AllRegions) < MOST_LAG)
            .then(|| Self { seconds, tag: tag(code.key()) })
    }
}

/// One for every spelling of a code and every query after it. Twins share theirs, since a new one takes a spelling
/// from another.
fn tag(key: &str) -> String {
    secret::digest(key.split_once(':').map_or(key, |(folded, _)| folded))
}

/// Where purges go.
pub struct Edge {
    pub client: Client,
    pub purge_url: Url,
    pub token: Option<String>,
}

impl Edge {
    /// For changes that are committed. It first waits until no app can hand the edge their old redirects again.
    pub async fn purge(&self, codes: &[String]) -> Result<()> {
        tokio::time::sleep(MOST_LAG + Duration::from_millis(200)).await;
        for codes in codes.chunks(TAGS_AT_ONCE) {
            self.send(codes).await?;
        }
        Ok(())
    }

    async fn send(&self, codes: &[String]) -> Result<()> {
        let tags = Vec::from_iter(codes.iter().map(|code| tag(code))).join(" ");
        let mut request = self.client.post(self.purge_url.clone()).header("surrogate-key", tags).body("");
        if let Some(token) = &self.token {
            request = request.header("fastly-key", token);
        }
        let answer = request.send().await.map_err(|cause| Error::Unavailable(cause.without_url().into()))?;
        match answer.status() {
            status if status.is_success() => Ok(()),
            status => Err(Error::Unavailable(format!("the CDN answered a purge with {status}").into())),
        }
    }
}
