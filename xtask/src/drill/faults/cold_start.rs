//! Three apps and the worker start at once on a database that has no schema.

use std::{
    fs,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::apps::APPS;
use crate::drill::{
    ground::Ground,
    report::Outcome,
    sale::Sale,
    servers::{
        installation::{Installation, Settings},
        mailpit::Mailpit,
        postgres::Postgres,
        valkey::Valkey,
    },
};

pub fn start_at_once(ground: &Ground) -> Result<Outcome> {
    let database = Postgres::create(ground, "database", None)?;
    let (kv, mail) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?);
    let began = Instant::now();
    let mut installation = Installation::start(ground, Settings::plain(&database, &kv.url, &mail), &database, &mail)?;
    let start = began.elapsed();

    let sale = Sale::endure(&installation.site, |sale| {
        sale.close();
        sale.promise_no_failure();
        // A worker with nothing to do is part of a healthy site too.
        sleep(Duration::from_secs(3));
        for part in APPS.into_iter().chain(["worker"]) {
            let log = fs::read_to_string(ground.log_path(part))?;
            let complaint = log.lines().find(|line| line.contains("WARN") || line.contains("ERROR"));
            sale.promise(&format!("{part} has nothing to warn of: {complaint:?}"), complaint.is_none());
        }
        Ok(Some(start))
    })?;
    installation.require_all_running()?;
    sale.audit()
}
