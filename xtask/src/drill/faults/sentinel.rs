//! kv's primary is lost, and Sentinel fails over to its replica.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use super::{apps::APPS, kv::WITHOUT_KV};
use crate::{
    drill::{
        flows,
        ground::Ground,
        report::Outcome,
        servers::{
            Process,
            certificates::Certificates,
            free_port,
            installation::{Installation, Settings},
            postgres::Postgres,
            valkey::{Valkey, cli},
        },
    },
    signals::freeze,
    wait::until,
};

const LONGEST_RECOVERY: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    None,
    /// The sentinels have no password, as in the manual's URL, and the one that apps ask first is frozen.
    HungSentinel,
    /// The certificate is for a name, and the sentinels announce addresses.
    Tls,
}

pub fn kill_primary(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGKILL, Trouble::None)
}

/// As when its machine vanishes: no connection is closed, so the apps must notice for themselves.
pub fn freeze_primary(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGSTOP, Trouble::None)
}

pub fn hang_a_sentinel(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGKILL, Trouble::HungSentinel)
}

pub fn over_tls(ground: &Ground) -> Result<Outcome> {
    fail_over(ground, Signal::SIGKILL, Trouble::Tls)
}

fn fail_over(ground: &Ground, signal: Signal, trouble: Trouble) -> Result<Outcome> {
    let password = &ground.password;
    let tls = &(trouble == Trouble::Tls).then(|| Certificates::issue(ground, "ours")).transpose()?;
    let start = |name, program, settings: &str| start(ground, name, program, settings, tls.as_ref());
    let (primary, primary_port) = start("kv-1", "valkey-server", "save \"\"\nrepl-diskless-sync-delay 0")?;
    let (replica, _) = start(
        "kv-2",
        "valkey-server",
        &format!("save \"\"\nreplicaof 127.0.0.1 {primary_port}\nprimaryauth {password}"),
    )?;
    until("the replica follows", || Ok(cli(&replica.url, &["role"])?.lines().any(|line| line == "connected")))?;

    let own_password = if trouble == Trouble::HungSentinel { "" } else { password };
    let settings = format!(
        "requirepass {own_password:?}
         sentinel monitor kv 127.0.0.1 {primary_port} 2
         sentinel auth-pass kv {password}
         sentinel down-after-milliseconds kv 2000
         sentinel failover-timeout kv 5000"
    );
    let watch = |name| start(name, "valkey-sentinel", &settings);
    let sentinels = [watch("sentinel-1")?, watch("sentinel-2")?, watch("sentinel-3")?];
    for (sentinel, _) in &sentinels {
        until("the sentinels have met", || {
            Ok(cli(&sentinel.url, &["info", "sentinel"])?.contains("slaves=1,sentinels=3"))
        })?;
    }

    let [first, second, third] = sentinels.each_ref().map(|(_, port)| format!("localhost:{port}"));
    let scheme = if tls.is_some() { "rediss" } else { "redis" };
    let mut url = format!("{scheme}-sentinel://:{password}@{first}?sentinelServiceName=kv&node={second}&node={third}");
    if !own_password.is_empty() {
        url += &format!("&sentinelPassword={own_password}");
    }
    if trouble == Trouble::Tls {
        refuses_another_name(ground, &url, tls.as_ref())?;
    }

    let installation = Installation::with_kv(ground, &url, tls.as_ref().map(|tls| &*tls.authority))?;
    installation.endure(|sale| {
        let _hung = (trouble == Trouble::HungSentinel).then(|| freeze(first_choice(&sentinels)?)).transpose()?;
        let lost = Instant::now();
        kill(primary.process.pid(), signal)?;
        until("the replica is promoted", || Ok(cli(&replica.url, &["role"])?.starts_with("master")))?;
        // The crowd can be served for a while by chance, with one app still on the old primary.
        let has_followed = |_| sale.site.guest.get("/readyz").is_ok_and(|reply| reply.json()["kv"] == "up");
        until("every app has followed", || Ok((0..10 * APPS.len()).all(has_followed)))?;
        let promotion = lost.elapsed();
        let recovery = sale.recovery()?;
        sale.close();
        sale.promise("the apps follow within half a minute", promotion + recovery < LONGEST_RECOVERY * ground.slack);
        sale.promise_served(&WITHOUT_KV);
        sale.promise_nobody_signed_out();
        until("every app listens for changes of seats again", || Ok(subscribers(&replica)? == APPS.len()))?;
        flows::run(&sale.site)?;
        Ok(Some(promotion + recovery))
    })
}

/// Also returns the port for the apps and the other servers. With TLS, the plain one is left to the drill.
fn start(
    ground: &Ground,
    name: &str,
    program: &str,
    settings: &str,
    tls: Option<&Certificates>,
) -> Result<(Valkey, u16)> {
    let (plain, mut settings) = (free_port()?, settings.to_owned());
    let port = if tls.is_some() { free_port()? } else { plain };
    if let Some(Certificates { authority, certificate, key }) = tls {
        settings += &format!(
            "\ntls-port {port}\ntls-replication yes\ntls-auth-clients no
             tls-ca-cert-file {authority:?}\ntls-cert-file {certificate:?}\ntls-key-file {key:?}"
        );
    }
    Ok((Valkey::launch(ground, name, plain, program, &settings)?, port))
}

/// fred starts with the URL's first `node`, and from then on asks the others in the order that it gave.
fn first_choice(sentinels: &[(Valkey, u16); 3]) -> Result<Pid> {
    let others = cli(&sentinels[1].0.url, &["sentinel", "sentinels", "kv"])?;
    let port: u16 = others.lines().skip_while(|line| *line != "port").nth(1).context("it knows no other")?.parse()?;
    Ok(sentinels.iter().find(|(_, own)| *own == port).context("it knows a stranger")?.0.process.pid())
}

/// The certificate is from a trusted authority, but for no host that this URL names.
fn refuses_another_name(ground: &Ground, url: &str, tls: Option<&Certificates>) -> Result<()> {
    let database = Postgres::create(ground, "other-database", None)?;
    let settings = Settings {
        database_url: &database.url,
        redis_url: &url.replace("localhost", "127.0.0.1"),
        smtp_url: "",
        authority: tls.map(|tls| &*tls.authority),
        connections: None,
    };
    let mut serve = settings.command(ground, "serve");
    let mut app = Process::spawn(ground, "other-name", serve.env("ZASEKI_LISTEN", "127.0.0.1:0"))?;
    until("an app refuses a certificate for another name", || {
        Ok(app.has_ended()
            && fs::read_to_string(ground.log_path("other-name"))?.contains("cannot connect to REDIS_URL"))
    })
}

/// Besides the sentinels, which subscribe too.
fn subscribers(server: &Valkey) -> Result<usize> {
    let clients = cli(&server.url, &["client", "list", "type", "pubsub"])?;
    Ok(clients.lines().filter(|client| !client.contains("name=sentinel")).count())
}
