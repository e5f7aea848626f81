//! During a sale, `zaseki canary` rolls a broken release back, and promotes a sound one.

use std::{fs, process::Output, time::Instant};

use anyhow::Result;

use crate::drill::{
    ground::Ground,
    report::Outcome,
    sale::Sale,
    servers::{
        Process, free_port,
        installation::{Installation, Settings},
        mailpit::Mailpit,
        postgres::Postgres,
        valkey::Valkey,
    },
};

pub fn roll_back_then_promote(ground: &Ground) -> Result<Outcome> {
    let (database, mail) = (Postgres::create(ground, "database", None)?, Mailpit::start(ground, None)?);
    let kv = Valkey::start(ground, "kv", "")?;
    let settings = Settings::plain(&database, &kv.url, &mail);
    let installation = Installation::start(ground, settings, &database, &mail)?;
    let list = ground.home("lb")?.join("apps.conf");
    let original = fs::read_to_string(&list)?;

    // The broken release cannot reach kv, so it answers 503 to whoever has a session.
    let lost_kv = Valkey::start(ground, "lost-kv", "")?;
    let broken = start_app(ground, Settings { redis_url: &lost_kv.url, ..settings }, "broken-app")?;
    drop(lost_kv);
    let sound = start_app(ground, settings, "sound-app")?;

    installation.endure(|sale| {
        let began = Instant::now();
        let Output { status, stderr, .. } = canary(ground, settings, &broken.1, "120")?;
        let (took, said) = (began.elapsed(), String::from_utf8_lossy(&stderr));
        let is_refused = status.code() == Some(1) && said.contains("rolled back, because it fails more often");
        sale.promise(&format!("the broken release is rolled back for its failures: {said}"), is_refused);
        sale.promise("lb's list is as it was", fs::read_to_string(&list)? == original);
        sale.recovery()?;
        promise_no_failure_in_a_spell(sale, "after the rollback")?;

        let Output { status, stderr, .. } = canary(ground, settings, &sound.1, "8")?;
        sale.promise(&format!("the sound release is promoted: {}", String::from_utf8_lossy(&stderr)), status.success());
        let promoted = format!("server {} weight=1 max_fails=0;\n", sound.1);
        sale.promise("lb lists only the sound release", fs::read_to_string(&list)? == promoted);
        promise_no_failure_in_a_spell(sale, "after the promotion")?;
        Ok(Some(took))
    })
}

/// With its address.
fn start_app(ground: &Ground, settings: Settings, name: &str) -> Result<(Process, String)> {
    let port = free_port()?;
    let (mut serve, address) = (settings.command(ground, "serve"), format!("127.0.0.1:{port}"));
    Ok((Process::spawn(ground, name, serve.env("ZASEKI_LISTEN", &address))?.listening(port)?, address))
}

fn canary(ground: &Ground, settings: Settings, new: &str, seconds: &str) -> Result<Output> {
    let mut canary = settings.command(ground, "canary");
    canary.current_dir(ground.home("lb")?).env("PATH", std::env::var("PATH")?);
    canary.args(["--upstreams", "apps.conf", "--reload", "nginx -p ./ -c nginx.conf -e stderr -s reload"]);
    // Among so few requests, one stall of the disk would decide the p95.
    canary.args(["--slower-by", "10000"]);
    Ok(canary.args(["--new", new, "--share", "50", "--requests", "20", "--seconds", seconds]).output()?)
}

/// lb takes a moment to reload, so the first spell is not counted.
fn promise_no_failure_in_a_spell(sale: &mut Sale, when: &str) -> Result<()> {
    sale.spell()?;
    let is_steady = sale.spell()?.iter().all(|answer| answer.served);
    sale.promise(&format!("no request fails {when}"), is_steady);
    Ok(())
}
