//! Connecting to kv and to cache.

use std::time::Duration;

use anyhow::{Context, Result};
use fred::prelude::{Builder, Client, ClientLike, Config, ReconnectPolicy};

pub async fn connect(url: &str) -> Result<Client> {
    let client = client(Config::from_url(url).context("REDIS_URL is not valid")?)?;
    client.init().await.context("cannot connect to REDIS_URL")?;
    Ok(client)
}

/// Does not wait, and keeps trying: an app can do without cache.
pub fn connect_to_cache(url: &str) -> Result<Client> {
    let client =
        client(Config { fail_fast: false, ..Config::from_url(url).context("ZASEKI_CACHE_URL is not valid")? })?;
    client.connect();
    Ok(client)
}

/// fred by itself never reconnects, never times out, and buffers without bound.
fn client(config: Config) -> Result<Client> {
    Ok(Builder::from_config(config)
        .set_policy(ReconnectPolicy::new_exponential(0, 50, 1_000, 2))
        .with_performance_config(|config| config.default_command_timeout = Duration::from_secs(3))
        .with_connection_config(|config| {
            config.connection_timeout = Duration::from_secs(3);
            config.max_command_buffer_len = 10_000;
            config.tcp.nodelay = Some(true);
        })
        .build()?)
}
