//! Checking deploy/compose/, as far as that goes without a Docker engine.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::stack::Stack;

/// Takes the engine's place: it needs the project to be found, and runs the backup outside a container.
const DOCKER: &str = r#"#!/bin/sh -e
docker-compose config --quiet
for word; do
  case $word in *:/backups) folder=${word%:/backups} ;; esac
done
exec "$ZASEKI" backup "$folder/${word#/backups/}"
"#;

pub fn check(sh: &Shell, copy: &Path, stack: &Stack, zaseki: &Path) -> Result<()> {
    let settings = sh.read_file(copy.join("compose/env.example"))?;
    sh.write_file(copy.join("compose/.env"), settings.replace("DATABASE_PASSWORD=", "DATABASE_PASSWORD=x"))?;
    let project = cmd!(sh, "docker-compose --file {copy}/compose/compose.yml config --format json").read()?;
    let project: Value = serde_json::from_str(&project)?;

    let has_ipv6 = project["networks"]["default"]["enable_ipv6"] == true;
    ensure!(has_ipv6, "without IPv6 on its network, lb sees every IPv6 visitor as the gateway");
    for (name, service) in project["services"].as_object().context("compose.yml has no services")? {
        ensure!(service["build"].is_null() || !service["mem_limit"].is_null(), "{name} has no cap on its memory");
        ensure!(!service["logging"]["options"]["max-size"].is_null(), "{name} has no bound on its log");
    }
    cmd!(sh, "shellcheck deploy/compose/backup").run()?;
    cron_takes_a_backup(sh, copy, stack, zaseki)
}

/// The manual's line, as cron runs it: cut at the first %, from another folder, and with no terminal.
fn cron_takes_a_backup(sh: &Shell, copy: &Path, stack: &Stack, zaseki: &Path) -> Result<()> {
    let (tools, backups) = (sh.create_dir(copy.join("bin"))?, sh.create_dir(copy.join("backups"))?);
    sh.write_file(tools.join("docker"), DOCKER)?;
    cmd!(sh, "chmod +x {tools}/docker").quiet().run()?;
    cmd!(sh, "touch --date=-20days {backups}/old.dump").quiet().run()?;

    let manual = sh.read_file("docs/server/installing.md")?;
    let line = manual.lines().find_map(|line| line.strip_prefix("30 3 * * * ")).context("the manual has no crontab")?;
    let command = line.split('%').next().unwrap_or_default();
    let command = command.replace("/opt/zaseki/current/deploy", &copy.display().to_string());
    let command = command.replace("/srv/backups", &backups.display().to_string());
    let path = format!("{}:{}", tools.display(), std::env::var("PATH")?);
    let _elsewhere = sh.push_dir("/");
    let cron = cmd!(sh, "sh -c {command}").env_clear().env("PATH", path).env("ZASEKI", zaseki).stdin("");
    cron.env("DATABASE_URL", stack.url_of("database")).run()?;

    let kept = sh.read_dir(backups)?;
    ensure!(kept.len() == 1 && kept[0].metadata()?.len() > 0, "the crontab's line left {kept:?}");
    Ok(())
}
