//! The few calls that Zaseki makes to Stripe.

pub mod amount;
mod objects;
mod signature;

use std::time::Duration;

use base::{
    Error,
    limits::{Limiter, Rate, leave_lane},
};
pub(super) use objects::{Intent, List, Session};
use reqwest::{Client, Method, RequestBuilder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{
    sync::{Mutex, Semaphore},
    time::{sleep, timeout},
};
use url::Url;

const VERSION: &str = "2026-12-16.endive";
const FOR_AN_ANSWER: Duration = Duration::from_secs(10);
const FOR_A_TURN: Duration = Duration::from_secs(15);
/// In one process, queueing or on their way. That is about as many as can have a turn in time.
const MOST_CALLS: usize = 270;

// Stripe allows 25 a second to each endpoint, and to an account 100, or 25 in test mode. Calls bunch up on their
// way there, so no second has more than four fifths of that.
const ENDPOINT: Rate = Rate { name: "stripe-endpoint", burst: 2.0, per_second: 18.0 };
const LIVE_ACCOUNT: Rate = Rate { name: "stripe", burst: 8.0, per_second: 72.0 };
const TEST_ACCOUNT: Rate = Rate { name: "stripe", ..ENDPOINT };

/// It holds secrets, so it cannot be printed.
pub struct Account {
    pub secret_key: String,
    pub webhook_secret: String,
    /// Of a stand-in.
    pub url: Option<Url>,
}

impl Account {
    pub fn is_live(&self) -> bool {
        self.secret_key.split('_').nth(1) == Some("live")
    }
}

pub struct Stripe {
    http: Client,
    account: Account,
    limiter: Limiter,
    calls: Semaphore,
    /// Only the head of the queue asks kv for a turn, so calls go in the order in which they came.
    queue: Mutex<()>,
}

#[derive(Debug)]
pub enum Failure {
    /// Stripe did nothing, and would say the same again.
    Refused { code: String, message: String },
    /// It may have been done. `status` is None if no answer came.
    Unknown { status: Option<u16>, cause: String },
}

impl Failure {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Refused { code, .. } if code == "resource_missing")
    }

    /// The same idempotency key gets this answer for a day: Stripe keeps a 500, and refuses other parameters.
    pub fn spoils_the_key(&self) -> bool {
        matches!(self, Self::Unknown { status: Some(400 | 500), .. })
    }

    fn unanswered(cause: impl ToString) -> Self {
        Self::Unknown { status: None, cause: cause.to_string() }
    }

    fn of_answer(status: u16, body: &[u8]) -> Self {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Fault {
            r#type: String,
            code: Option<String>,
            message: String,
        }
        #[derive(Deserialize)]
        struct Body {
            error: Fault,
        }
        match (status, serde_json::from_slice(body).map(|Body { error }| error)) {
            (400 | 402 | 404, Ok(fault)) if fault.r#type != "idempotency_error" => {
                Self::Refused { code: fault.code.unwrap_or_default(), message: fault.message }
            }
            // Its message quotes a part of the key.
            (401 | 403, _) => Self::Unknown { status: Some(status), cause: "the key was not accepted".to_owned() },
            (_, fault) => Self::Unknown { status: Some(status), cause: fault.unwrap_or_default().message },
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let cause = match failure {
            Failure::Refused { code, message } => format!("Stripe refused ({code}): {message}"),
            Failure::Unknown { status: Some(status), cause } => format!("Stripe answered {status}: {cause}"),
            Failure::Unknown { status: None, cause } => format!("no answer from Stripe: {cause}"),
        };
        Self::Unavailable(cause.into())
    }
}

impl Stripe {
    pub(super) fn new(account: Account, limiter: Limiter) -> base::Result<Self> {
        let http = crate::http::client().timeout(FOR_AN_ANSWER);
        let is_plain = account.url.as_ref().is_some_and(|url| url.scheme() == "http");
        let http = if is_plain { http.no_proxy().tls_certs_only([]) } else { http };
        let http = http.connect_timeout(Duration::from_secs(3)).build().map_err(Error::internal)?;
        Ok(Self { http, account, limiter, calls: Semaphore::new(MOST_CALLS), queue: Mutex::default() })
    }

    pub fn is_live(&self) -> bool {
        self.account.is_live()
    }

    /// Where its payment pages and vouchers are.
    pub(super) fn page_origins(&self) -> String {
        let own = "https://checkout.stripe.com https://payments.stripe.com";
        self.account.url.as_ref().map_or(own.to_owned(), |url| format!("{own} {}", url.origin().ascii_serialization()))
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str, query: &(impl Serialize + ?Sized)) -> Result<T, Failure> {
        self.call(Method::GET, path, |request| request.query(query)).await
    }

    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        key: &str,
        form: &(impl Serialize + ?Sized),
    ) -> Result<T, Failure> {
        self.call(Method::POST, path, |request| request.header("idempotency-key", key).form(form)).await
    }

    async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<T, Failure> {
        let _call = self.calls.try_acquire().map_err(|_| Failure::unanswered("too many calls are waiting"))?;
        leave_lane();
        let origin = self.account.url.as_ref().map_or("https://api.stripe.com", Url::as_str);
        let url = format!("{}{path}", origin.trim_end_matches('/'));
        let endpoint = format!("{method} {}", path.split('/').nth(2).unwrap_or_default());
        let mut pauses = [200, 600, 1500].into_iter().map(Duration::from_millis);
        loop {
            let turn = timeout(FOR_A_TURN, self.wait_for_turn(&endpoint)).await;
            turn.map_err(|_| Failure::unanswered("the queue for its rate limit is too long"))?;
            let request = self.http.request(method.clone(), &url).bearer_auth(&self.account.secret_key);
            let request = fill(request.header("stripe-version", VERSION));
            let lost = |error: reqwest::Error| Failure::unanswered(format!("{error:?}"));
            let response = request.send().await.map_err(lost)?;
            let (status, body) = (response.status().as_u16(), response.bytes().await.map_err(lost)?);
            match (status, pauses.next()) {
                (200..300, _) => return serde_json::from_slice(&body).map_err(Failure::unanswered),
                // The same key is in flight, or others use the account too.
                (409 | 429, Some(pause)) => sleep(pause).await,
                _ => return Err(Failure::of_answer(status, &body)),
            }
        }
    }

    async fn wait_for_turn(&self, endpoint: &str) {
        let _head = self.queue.lock().await;
        let account = if self.is_live() { LIVE_ACCOUNT } else { TEST_ACCOUNT };
        for (rate, who) in [(ENDPOINT, endpoint), (account, "")] {
            while self.limiter.take(rate, who).await.is_err() {
                sleep(Duration::from_millis(25)).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_busiest_second_leaves_a_fifth_of_stripes_limit() {
        for (rate, limit) in [(ENDPOINT, 25.0), (TEST_ACCOUNT, 25.0), (LIVE_ACCOUNT, 100.0)] {
            assert!(rate.burst + rate.per_second <= limit * 0.8, "{}", rate.name);
        }
    }

    #[test]
    fn only_what_stripe_itself_turned_down_is_refused_for_good() {
        let is_refused = |status, kind: &str| {
            let body = format!(r#"{{"error": {{"type": "{kind}", "message": "No."}}}}"#);
            matches!(Failure::of_answer(status, body.as_bytes()), Failure::Refused { .. })
        };
        assert!(is_refused(400, "invalid_request_error"));
        assert!(!is_refused(400, "idempotency_error"));
        assert!([401, 403, 409, 429, 500, 503].iter().all(|&status| !is_refused(status, "invalid_request_error")));
        assert!(matches!(Failure::of_answer(404, b"<html>A proxy's page"), Failure::Unknown { .. }));
    }
}
