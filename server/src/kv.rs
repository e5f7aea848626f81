//! Connecting to kv.

use std::time::Duration;

use anyhow::{Context, Result};
use fred::prelude::{Builder, Client, ClientLike, Config, ReconnectPolicy};

/// fred by itself never reconnects, never times out, and buffers without bound.
pub async fn connect(url: &str) -> Result<Client> {
    let client = Builder::from_config(Config::from_url(url).context("REDIS_URL is not valid")?)
        .set_policy(ReconnectPolicy::new_exponential(0, 50, 1_000, 2))
        .with_performance_config(|config| config.default_command_timeout = Duration::from_secs(3))
        .with_connection_config(|config| {
            config.connection_timeout = Duration::from_secs(3);
            config.max_command_buffer_len = 10_000;
            config.tcp.nodelay = Some(true);
        })
        .build()?;
    client.init().await.context("cannot connect to REDIS_URL")?;
    Ok(client)
}
