//! Connecting to kv and to cache.

mod tls;

use std::time::Duration;

use anyhow::{Context, Result};
use fred::{
    clients::SubscriberClient,
    prelude::{Builder, Client, ClientLike, Config, ErrorKind, ReconnectPolicy, ServerConfig, Value},
};

const PATIENCE: Duration = Duration::from_secs(3);

pub async fn connect(url: &str) -> Result<Client> {
    let client = builder(config(url).context("REDIS_URL is not valid")?).build()?;
    client.init().await.context("cannot connect to REDIS_URL")?;
    Ok(watched(client))
}

pub async fn connect_to_listen(url: &str) -> Result<SubscriberClient> {
    let client = builder(config(url).context("REDIS_URL is not valid")?).build_subscriber_client()?;
    client.init().await.context("cannot connect to REDIS_URL")?;
    Ok(watched(client))
}

/// Does not wait, and keeps trying: an app can do without cache.
pub fn connect_to_cache(url: &str) -> Result<Client> {
    let client =
        builder(Config { fail_fast: false, ..config(url).context("ZASEKI_CACHE_URL is not valid")? }).build()?;
    client.connect();
    Ok(watched(client))
}

fn config(url: &str) -> Result<Config> {
    let mut config = Config::from_url(url)?;
    // fred passes over a hung sentinel only if signing in times out, and would otherwise ask that one for ever.
    // A sentinel that has no password takes any for its default user.
    if let ServerConfig::Sentinel { username, password: password @ None, .. } = &mut config.server {
        (*username, *password) = (Some("default".to_owned()), Some("none".to_owned()));
    }
    if config.tls.is_some() && !config.server.is_centralized() {
        config.tls = Some(tls::for_announced_nodes(&url.parse()?, &config.server)?);
    }
    Ok(config)
}

/// A frozen server keeps its connections open, so its successor would never be tried. fred's own check
/// for that counts from the last write, and never fires on a connection that is in use.
fn watched<C: ClientLike + 'static>(client: C) -> C {
    let watched = client.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let answer = watched.ping::<Value>(None).await;
            if answer.is_err_and(|error| *error.kind() == ErrorKind::Timeout) && watched.is_connected() {
                let _ = watched.force_reconnection().await;
            }
        }
    });
    client
}

/// fred by itself never reconnects, never times a command out, and buffers without bound. Its feature
/// `custom-reconnect-errors` makes it reconnect on READONLY too, which a demoted primary answers.
fn builder(config: Config) -> Builder {
    let mut builder = Builder::from_config(config);
    builder
        .set_policy(ReconnectPolicy::new_exponential(0, 50, 1_000, 2))
        .with_performance_config(|config| config.default_command_timeout = PATIENCE)
        .with_connection_config(|config| {
            config.connection_timeout = PATIENCE;
            // For the handshake. Until Sentinel has failed over, it names the frozen primary, which still accepts.
            config.internal_command_timeout = PATIENCE;
            config.max_command_buffer_len = 10_000;
            config.tcp.nodelay = Some(true);
        });
    builder
}
