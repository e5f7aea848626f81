//! The settings of the outside services that short links can use. An empty one is unset, as a compose file passes it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use links::{
    edge::{self, Edge},
    web_risk::{Api, WebRisk},
};
use url::Url;

use crate::settings::{given, keeps_a_secret, origin};

#[derive(Args)]
pub struct LinkServices {
    /// Kafka's brokers, as host:port,host:port. Without them, no events are sent
    #[arg(long, env = "ZASEKI_KAFKA_BROKERS")]
    kafka_brokers: Option<String>,
    /// A key for Google's Web Risk API. Without it, targets are checked only against the host lists
    #[arg(long, env = "ZASEKI_WEB_RISK_KEY", hide_env_values = true)]
    web_risk_key: Option<String>,
    /// A stand-in's address [default: Google's]
    #[arg(long, env = "ZASEKI_WEB_RISK_URL")]
    web_risk_url: Option<String>,
    /// Where the CDN takes purges. Without it, no CDN may keep a redirect
    #[arg(long, env = "ZASEKI_CDN_PURGE_URL", hide_env_values = true)]
    cdn_purge_url: Option<String>,
    /// Sent with each purge, as Fastly-Key
    #[arg(long, env = "ZASEKI_CDN_PURGE_TOKEN", hide_env_values = true)]
    cdn_purge_token: Option<String>,
    /// How long the CDN may keep a redirect, from 60 to 300 [default: 60]
    #[arg(long, env = "ZASEKI_CDN_SECONDS")]
    cdn_seconds: Option<String>,
}

impl LinkServices {
    pub fn kafka_brokers(&self) -> Result<Option<Vec<String>>> {
        let Some(list) = given(&self.kafka_brokers) else { return Ok(None) };
        let brokers = Vec::from_iter(list.split(',').map(|broker| broker.trim().to_owned()));
        let is_an_address = |broker: &String| {
            let is_a_host = |host: &str| url::Host::parse(host).is_ok();
            broker.rsplit_once(':').is_some_and(|(host, port)| is_a_host(host) && port.parse::<u16>().is_ok())
        };
        ensure!(brokers.iter().all(is_an_address), "ZASEKI_KAFKA_BROKERS must list brokers as host:port,host:port");
        Ok(Some(brokers))
    }

    pub fn web_risk(&self, site: &Url) -> Result<Option<WebRisk>> {
        let Some(key) = given(&self.web_risk_key) else { return Ok(None) };
        let url = origin("ZASEKI_WEB_RISK_URL", given(&self.web_risk_url).as_deref().unwrap_or(Api::GOOGLE))?;
        ensure!(
            keeps_a_secret(&url),
            "ZASEKI_WEB_RISK_URL must be https:// or on this machine, since it is sent the key"
        );
        Ok(Some(WebRisk::new(Api::new(site::http::client().build()?, url, key), site.clone())))
    }

    pub fn edge(&self) -> Result<Option<Edge>> {
        let Some(url) = given(&self.cdn_purge_url) else { return Ok(None) };
        let purge_url = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let purge_url = purge_url.context("ZASEKI_CDN_PURGE_URL must start with http:// or https://")?;
        let token = given(&self.cdn_purge_token);
        ensure!(
            token.is_none() || keeps_a_secret(&purge_url),
            "ZASEKI_CDN_PURGE_URL must be https:// or on this machine, since it is sent ZASEKI_CDN_PURGE_TOKEN"
        );
        Ok(Some(Edge { client: site::http::client().timeout(Duration::from_secs(5)).build()?, purge_url, token }))
    }

    /// None unless there is an edge that can be purged.
    pub fn edge_seconds(&self) -> Result<Option<u32>> {
        let seconds = given(&self.cdn_seconds).map_or(Some(60), |seconds| seconds.parse().ok());
        let seconds = seconds.filter(|seconds| (60..=edge::MOST_SECONDS).contains(seconds));
        let seconds = seconds.context("ZASEKI_CDN_SECONDS must be from 60 to 300")?;
        Ok(self.edge()?.map(|_| seconds))
    }
}
