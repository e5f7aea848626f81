//! A backup is taken during a sale, the data is destroyed, and the backup is restored on a new stack.

use std::{fs, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::apps::{APPS, until_ready};
use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        sale::{Sale, audit, history::Receipt},
        season::{LINK_TARGET, Season, follow},
        servers::{output_of, postgres::psql},
        site::Site,
    },
    stack::Stack,
    wait::until,
};

pub fn destroy_and_restore(ground: &Ground) -> Result<Outcome> {
    let file = &ground.folder.join("backup").display().to_string();
    let (stack, site) = ground.stack()?;
    let mut saved = Vec::new();
    let sale = Sale::endure(&site, |sale| {
        saved = sale.history.receipts();
        site.zaseki(&["backup", file])?;
        sale.spell()?;
        sale.promise_no_failure();
        sale.promise("restore refuses a site that is in use", site.zaseki(&["restore", file]).is_err());
        Ok(None)
    })?;
    let season = sale.season.clone();
    // This also shows that the refused restore changed nothing.
    let before = sale.audit()?;
    let data = stack.data().to_owned();
    drop(stack);
    fs::remove_dir_all(data)?;

    let destroyed = Instant::now();
    let stack = ground.empty_stack()?;
    restore(ground, &stack, &[file])?;
    let tokens = psql(&stack.url_of("database"), "select name from api_token")?;
    ensure!(tokens == "zaseki up", "the new stack's token should be the only one, but there are: {tokens}");
    let site = Site::with_new_admin(ground, stack.url_of("lb"), stack.url_of("database"), stack.url_of("mail"))?;
    let recovery = destroyed.elapsed();
    require_intact(&site, &season, &saved)?;

    let after = Sale::endure(&site, |sale| {
        sale.promise_no_failure();
        Ok(None)
    })?;
    let breaches = [before.breaches, after.audit()?.breaches].concat();

    restore(ground, &stack, &[file, "--replace"])?;
    ensure!(site.count("performance")? == 1, "--replace kept what came after the backup");
    ensure!(audit::lost(&site, &saved)?.is_empty(), "--replace lost a booking");
    Ok(Outcome { recovery: Some(recovery), breaches, ..before })
}

/// The apps notice by themselves, end, and are restarted.
fn restore(ground: &Ground, stack: &Stack, arguments: &[&str]) -> Result<()> {
    let old = APPS.iter().map(|app| stack.pid_of(app)).collect::<Result<Vec<_>>>()?;
    let mut restore = Command::new(&ground.zaseki);
    output_of(restore.arg("restore").args(arguments).arg("--data").arg(stack.data()).env_remove("DATABASE_URL"))?;
    APPS.iter().zip(old).try_for_each(|(app, old)| {
        until(&format!("{app} has restarted"), || Ok(stack.pid_of(app)? != old))?;
        until_ready(stack, app)
    })
}

/// All that was confirmed before the backup began is there, and one customer can use all of theirs.
fn require_intact(site: &Site, season: &Season, saved: &[Receipt]) -> Result<()> {
    let lost = audit::lost(site, saved)?;
    ensure!(lost.is_empty(), "the backup lacks {} bookings: {}", lost.len(), lost[0]);
    ensure!(follow(site, &season.link)?.header("location") == LINK_TARGET, "the link no longer works");

    let with_password = site.sql("select email from account where password_hash is not null")?;
    let receipt = saved.iter().find(|receipt| with_password.contains(&receipt.email)).context("no session booked")?;
    let customer = site.guest.after(&site.sign_in(&receipt.email)?.require(200)?);
    customer.page(&format!("/bookings/{}", receipt.booking))?.require(200)?;
    let replayed = season.order(&customer, &receipt.key, receipt.seat)?.require(201)?.field("/id")?;
    ensure!(replayed == receipt.booking, "a key from before the backup made another booking");
    season.order(&site.admin, "again", receipt.seat)?.require(409)?;

    let ticket = json!({ "performance_id": season.performance, "secret": receipt.ticket_secret, "any_day": true });
    site.admin.post("/api/v1/check-ins", &ticket)?.require(201).map(drop)
}
