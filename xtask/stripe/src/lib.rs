//! A stand-in for the part of Stripe that Zaseki uses, over real HTTP. It moves no money.
//!
//! `end2end/stripe` holds it to the official SDK.

mod account;
mod acts;
mod api;
mod control;
mod faults;
mod page;
mod provider;
mod webhooks;

use std::{net::Ipv4Addr, ops::Deref, path::PathBuf, sync::Arc};

pub use account::{RefundStatus, Totals, Verdict};
use anyhow::{Context, Result};
pub use api::{Endpoint, Request};
pub use faults::Fault;
pub use provider::Provider;
use tokio::{net::TcpListener, task::JoinSet};
pub use webhooks::{Delivery, Webhooks, signature};

/// The only one that it speaks.
pub const API_VERSION: &str = "2026-12-16.endive";

#[derive(Clone)]
pub struct Options {
    /// One that starts with `sk_live_` makes live-mode objects.
    pub secret_key: String,
    pub webhook_secret: String,
    pub address: Ipv4Addr,
    /// 0 takes a free one.
    pub port: u16,
    /// Where payments are kept across a restart.
    pub state: Option<PathBuf>,
    /// The calls that an endpoint takes in any one second.
    pub rate: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            secret_key: "sk_test_stand_in".to_owned(),
            webhook_secret: "whsec_stand_in".to_owned(),
            address: Ipv4Addr::LOCALHOST,
            port: 0,
            state: None,
            rate: 25,
        }
    }
}

/// A [`Provider`] that listens until it is dropped.
pub struct StandIn {
    provider: Arc<Provider>,
    _tasks: JoinSet<()>,
}

impl StandIn {
    pub async fn start(options: Options) -> Result<Self> {
        let listener = TcpListener::bind((options.address, options.port))
            .await
            .with_context(|| format!("cannot use port {}", options.port))?;
        let provider = Arc::new(Provider::open(options, format!("http://{}", listener.local_addr()?))?);
        let routes = api::routes().merge(page::routes()).merge(control::routes()).with_state(provider.clone());

        let mut tasks = JoinSet::new();
        tasks.spawn(async { drop(axum::serve(listener, routes).await) });
        tasks.spawn(webhooks::send_when_due(provider.clone()));
        tasks.spawn(provider.clone().keep_time());
        Ok(Self { provider, _tasks: tasks })
    }
}

impl Deref for StandIn {
    type Target = Provider;

    fn deref(&self) -> &Provider {
        &self.provider
    }
}
