//! The runbook's backup of the keyspace, and its restore on a new node after the old one's disk is lost.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::Shell;

use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        servers::{
            cassandra::{self, Node, Plan},
            output_of,
        },
        site::Site,
    },
    engines,
    wait::until,
};

const LINKS: &str = "/api/v1/links";
const COUNT: usize = 200;

pub fn destroy_and_restore(ground: &Ground) -> Result<Outcome> {
    let engines = engines::install(&Shell::new()?)?;
    let (plan, backup) = (Plan::alone(&engines)?, ground.home("backup")?);
    let node = plan.start(ground, "old-node")?;
    let setting = [("ZASEKI_LINK_STORE", cassandra::link_store(std::slice::from_ref(&node), "east"))];
    let (stack, site) = ground.stack_with(&setting)?;
    let before = make_links(&site)?;
    back_up(&node, &backup)?;
    drop(node);
    fs::remove_dir_all(ground.home("old-node")?)?;

    let (began, node) = (Instant::now(), plan.start(ground, "new-node")?);
    let migrate =
        || output_of(Command::new(&ground.zaseki).arg("migrate").envs(stack.environment()).envs(setting.clone()));
    let refusal = migrate().err().context("the site took an empty keyspace for its own")?;
    ensure!(refusal.to_string().contains("Restore them from a backup"), "{refusal}");
    for table in fs::read_dir(&backup)? {
        let table = table?;
        node.nodetool(&[
            "import",
            "--copy-data",
            "zaseki",
            &table.file_name().to_string_lossy(),
            &table.path().to_string_lossy(),
        ])?;
    }
    migrate()?;
    drop(stack);
    let (_stack, site) = ground.stack_with(&setting)?;
    let recovery = Some(began.elapsed());

    for link in &before {
        let code = link["code"].as_str().unwrap_or_default();
        let now = described(&site, code)?;
        ensure!(now == *link, "{link} came back as {now}");
        let is_open = link["status"] == "active" && link["max_visits"].is_null();
        site.guest.get(&format!("/{code}"))?.require(if is_open { 302 } else { 410 })?;
    }
    site.admin.post(LINKS, &json!({ "url": "https://example.com/", "alias": "link-0" }))?.require(409)?;
    site.admin.post(LINKS, &json!({ "url": "https://example.com/" }))?.require(201)?;
    let export = site.signed_in_admin()?.get("/links/export.csv?all=yes")?.require(200)?;
    ensure!(export.text.lines().count() == COUNT + 2, "the list of all links has not come back whole");
    Ok(Outcome { requests: 2 * COUNT + 3, recovery, ..Outcome::default() })
}

/// Some are disabled, some used up, and all clicked.
fn make_links(site: &Site) -> Result<Vec<Value>> {
    let browser = site.guest.with("user-agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Firefox/140.0");
    let codes = Vec::from_iter((0..COUNT).map(|number| format!("link-{number}")));
    for (number, code) in codes.iter().enumerate() {
        let new = json!({ "url": format!("https://example.com/{number}"), "alias": code, "max_visits": (number % 7 == 0).then_some(1) });
        site.admin.post(LINKS, &new)?.require(201)?;
        browser.get(&format!("/{code}"))?.require(302)?;
        if number % 5 == 0 {
            site.admin.patch(&format!("{LINKS}/{code}"), &json!({ "status": "disabled" }))?.require(200)?;
        }
    }
    for code in &codes {
        until("the click is counted", || Ok(described(site, code)?["clicks"] == 1))?;
    }
    codes.iter().map(|code| described(site, code)).collect()
}

/// Without its short address, which has lb's port.
fn described(site: &Site, code: &str) -> Result<Value> {
    let mut link = site.admin.get(&format!("{LINKS}/{code}"))?.require(200)?.json();
    link["short_url"].take();
    Ok(link)
}

/// A folder for each table that has anything.
fn back_up(node: &Node, to: &Path) -> Result<()> {
    node.nodetool(&["snapshot", "--tag", "nightly", "zaseki"])?;
    for table in fs::read_dir(node.home.join("data/zaseki"))? {
        let table = table?;
        let (snapshot, folder) =
            (table.path().join("snapshots/nightly"), table.file_name().to_string_lossy().into_owned());
        if fs::read_dir(&snapshot)?.flatten().any(|file| file.file_name().to_string_lossy().ends_with("Data.db")) {
            let (name, _) = folder.rsplit_once('-').context("a table's folder has no id")?;
            output_of(Command::new("cp").arg("-r").arg(snapshot).arg(to.join(name)))?;
        }
    }
    Ok(())
}
