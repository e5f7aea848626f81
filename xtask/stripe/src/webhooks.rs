//! Signing events and sending them to the seller, again and again until they are taken.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::Result;
use hmac::{Hmac, KeyInit, Mac};
use reqwest::Client;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::Sha256;
use tokio::task::JoinSet;

use crate::{
    Provider,
    account::{DAY, now},
    provider::lock,
};

const AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(20);

/// What becomes of a new event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Webhooks {
    #[default]
    Send,
    Hold,
    Drop,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    InOrder,
    Reversed,
    /// All of them in order, so many times over.
    Repeated(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Waiting {
    event: Value,
    since: i64,
    /// None while it is on its way, and so due at once after a restart.
    #[serde(skip, default = "at_once")]
    due: Option<i64>,
}

fn at_once() -> Option<i64> {
    Some(0)
}

impl Waiting {
    pub fn new(event: Value) -> Self {
        Self { event, since: now(), due: at_once() }
    }
}

pub struct Sender {
    client: Client,
    url: Mutex<Option<String>>,
}

impl Sender {
    pub fn new() -> Result<Self> {
        // reqwest wants one even for plain HTTP. The test that embeds us may have installed it already.
        #[expect(deprecated, reason = "the whole workspace is built with ring")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE);
        Ok(Self { client: client.redirect(reqwest::redirect::Policy::none()).build()?, url: Mutex::default() })
    }
}

/// The value of the Stripe-Signature header.
pub fn signature(secret: &str, timestamp: i64, body: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
    format!("t={timestamp},v1={}", hex::encode(mac.chain_update(format!("{timestamp}.{body}")).finalize().into_bytes()))
}

pub async fn send_when_due(provider: Arc<Provider>) {
    let mut sending = JoinSet::new();
    loop {
        while sending.try_join_next().is_some() {}
        for event in provider.take_due(AT_ONCE - sending.len()) {
            let provider = provider.clone();
            sending.spawn(async move { provider.deliver(&event).await });
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

impl Provider {
    pub fn send_webhooks_to(&self, url: &str) {
        *lock(&self.sender.url) = Some(url.to_owned());
    }

    pub fn set_webhooks(&self, webhooks: Webhooks) {
        self.account().webhooks = webhooks;
    }

    pub fn waiting_webhooks(&self) -> usize {
        self.account().waiting.len()
    }

    /// Every one since the start, whether it was sent or not.
    pub fn events(&self) -> Vec<Value> {
        self.account().events.clone()
    }

    /// A new event about a record as it is now, which is not sent.
    pub fn event_about(&self, kind: &str, id: &str) -> Result<Value> {
        Ok(self.account().event_about(kind, id)?)
    }

    /// Sends all that wait, one at a time, and returns the status of each answer.
    pub async fn deliver_webhooks(&self, delivery: Delivery) -> Vec<u16> {
        let waiting: Vec<_> = self.account().waiting.iter().map(|waiting| waiting.event.clone()).collect();
        let events: Vec<_> = match delivery {
            Delivery::InOrder => waiting.iter().collect(),
            Delivery::Reversed => waiting.iter().rev().collect(),
            Delivery::Repeated(times) => (0..times).flat_map(|_| &waiting).collect(),
        };
        let mut statuses = Vec::new();
        for event in events {
            statuses.push(self.deliver(event).await);
        }
        statuses
    }

    /// Signs and sends any event, old or forged. Returns the answer's status, or 0 without an answer.
    pub async fn resend(&self, event: &Value) -> u16 {
        let Some(url) = lock(&self.sender.url).clone() else { return 0 };
        // Indented as Stripe's are, so that a signature checked on anything but the raw bytes fails.
        let body = format!("{event:#}");
        let request = self.sender.client.post(url).header("content-type", "application/json; charset=utf-8");
        let request = request.header("stripe-signature", signature(self.webhook_secret(), now(), &body));
        request.body(body).send().await.map_or(0, |answer| answer.status().as_u16())
    }

    fn take_due(&self, most: usize) -> Vec<Value> {
        let (mut account, now) = (self.account(), now());
        if account.webhooks == Webhooks::Hold || lock(&self.sender.url).is_none() {
            return Vec::new();
        }
        let due = account.waiting.iter_mut().filter_map(|waiting| {
            waiting.due.take_if(|due| *due <= now)?;
            Some(waiting.event.clone())
        });
        due.take(most).collect()
    }

    /// Each pause is as long as all before it, up to a minute. It gives up after three days.
    async fn deliver(&self, event: &Value) -> u16 {
        let status = self.resend(event).await;
        self.change(|account| {
            let Some(place) = account.waiting.iter().position(|waiting| waiting.event["id"] == event["id"]) else {
                return;
            };
            let age = now() - account.waiting[place].since;
            if (200..300).contains(&status) || age > 3 * DAY {
                account.waiting.remove(place);
            } else {
                account.waiting[place].due = Some(now() + age.clamp(1, 60));
            }
        });
        status
    }
}
