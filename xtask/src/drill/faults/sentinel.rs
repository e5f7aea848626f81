//! kv's primary is lost, and Sentinel fails over to its replica.

use std::time::Instant;

use anyhow::Result;
use nix::sys::signal::{Signal, kill};

use super::{apps::APPS, kv::WITHOUT_KV};
use crate::{
    drill::{
        flows,
        ground::Ground,
        report::Outcome,
        servers::{
            installation::Installation,
            valkey::{Valkey, cli},
        },
    },
    wait::until,
};

pub fn kill_primary(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGKILL)
}

/// As when its machine vanishes: no connection is closed, so the apps must notice for themselves.
pub fn freeze_primary(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGSTOP)
}

fn fail_over(ground: &Ground, signal: Signal) -> Result<Outcome> {
    let password = &ground.password;
    let primary = Valkey::start(ground, "kv-1", "repl-diskless-sync-delay 0")?;
    let replica =
        Valkey::start(ground, "kv-2", &format!("replicaof 127.0.0.1 {}\nprimaryauth {password}", primary.port))?;
    until("the replica follows", || Ok(cli(&replica.url, &["role"])?.lines().any(|line| line == "connected")))?;
    let [first, second, third] = &watch(ground, &primary)?;
    let url = format!(
        "redis-sentinel://default:{password}@127.0.0.1:{}?sentinelServiceName=kv&sentinelPassword={password}\
         &node=127.0.0.1:{}&node=127.0.0.1:{}",
        first.port, second.port, third.port,
    );

    let installation = Installation::with_kv(ground, &url)?;
    installation.endure(|sale| {
        let lost = Instant::now();
        kill(primary.process.pid(), signal)?;
        until("the replica is promoted", || Ok(cli(&replica.url, &["role"])?.starts_with("master")))?;
        // The crowd can be served for a while by chance, with one app still on the old primary.
        let has_followed = |_| sale.site.guest.get("/readyz").is_ok_and(|reply| reply.json()["kv"] == "up");
        until("every app has followed", || Ok((0..10 * APPS.len()).all(has_followed)))?;
        let promotion = lost.elapsed();
        let recovery = sale.recovery()?;
        sale.close();
        sale.promise_served(&WITHOUT_KV);
        sale.promise_nobody_signed_out();
        until("every app listens for news of seats again", || Ok(subscribers(&replica)? == APPS.len()))?;
        flows::run(&sale.site)?;
        Ok(Some(promotion + recovery))
    })
}

/// Three sentinels that know the replica and each other.
fn watch(ground: &Ground, primary: &Valkey) -> Result<[Valkey; 3]> {
    let settings = format!(
        "sentinel monitor kv 127.0.0.1 {} 2
         sentinel auth-pass kv {}
         sentinel down-after-milliseconds kv 2000
         sentinel failover-timeout kv 5000",
        primary.port, ground.password,
    );
    let start = |name| Valkey::sentinel(ground, name, &settings);
    let sentinels = [start("sentinel-1")?, start("sentinel-2")?, start("sentinel-3")?];
    for sentinel in &sentinels {
        until("the sentinels have met", || {
            Ok(cli(&sentinel.url, &["info", "sentinel"])?.contains("slaves=1,sentinels=3"))
        })?;
    }
    Ok(sentinels)
}

/// Besides the sentinels, which subscribe too.
fn subscribers(server: &Valkey) -> Result<usize> {
    let clients = cli(&server.url, &["client", "list", "type", "pubsub"])?;
    Ok(clients.lines().filter(|client| !client.contains("name=sentinel")).count())
}
