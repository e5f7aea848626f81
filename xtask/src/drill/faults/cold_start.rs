//! Three apps and the worker start at once on a database that has no schema.

use std::{fs, thread::sleep, time::Duration};

use anyhow::Result;

use super::apps::APPS;
use crate::drill::{
    ground::Ground,
    report::Outcome,
    servers::{installation::Installation, valkey::Valkey},
};

pub fn start_at_once(ground: &Ground) -> Result<Outcome> {
    let kv = Valkey::start(ground, "kv", "")?;
    let installation = Installation::with_kv(ground, &kv.url, None)?;
    let start = installation.took_to_start;

    installation.endure(|sale| {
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
    })
}
