//! Load that arrives at a constant rate, by the program in `xtask/load`.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use serde::Deserialize;

use super::Bench;

pub const SECONDS: u32 = 30;

#[derive(Deserialize)]
pub struct Tally {
    /// The requests that worked and were timed, their p95 in milliseconds, and the time from the first to the last.
    pub done: f64,
    pub p95: f64,
    pub seconds: f64,
    /// Answered with a 503, where that is no failure.
    pub refused: f64,
    /// Answered wrongly, or never sent because too many were waiting.
    pub failed: f64,
    failures: BTreeMap<String, usize>,
}

/// `work` is the driver's command, whose words hold no space.
pub fn drive(bench: &Bench, origin: &str, customers: &Path, work: &str) -> Result<Tally> {
    let driver = bench.sh.cmd(bench.tool("load-driver")?).arg(origin).arg(customers).args(work.split(' '));
    let tally: Tally = serde_json::from_str(&driver.quiet().read()?)?;
    tally.failures.iter().for_each(|(cause, count)| eprintln!("    {count} failed: {cause}"));
    Ok(tally)
}
