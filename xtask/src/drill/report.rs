//! The table that ends a run.

use std::time::Duration;

use anyhow::{Result, ensure};

const BREACHES_SHOWN: usize = 10;

#[derive(Default)]
pub struct Outcome {
    pub requests: usize,
    pub failed: usize,
    pub slowest: Duration,
    pub bookings: usize,
    pub recovery: Option<Duration>,
    pub breaches: Vec<String>,
}

#[derive(Default)]
pub struct Report(Vec<(&'static str, Outcome)>);

impl Report {
    /// Returns whether the drill passed. One that could not be finished did not.
    pub fn add(&mut self, drill: &'static str, outcome: Result<Outcome>) -> bool {
        let outcome =
            outcome.unwrap_or_else(|error| Outcome { breaches: vec![format!("{error:#}")], ..Outcome::default() });
        for breach in outcome.breaches.iter().take(BREACHES_SHOWN) {
            eprintln!("    {drill}: {breach}");
        }
        if outcome.breaches.len() > BREACHES_SHOWN {
            eprintln!("    {drill}: and {} more", outcome.breaches.len() - BREACHES_SHOWN);
        }
        let passed = outcome.breaches.is_empty();
        self.0.push((drill, outcome));
        passed
    }

    /// Prints the table, as Markdown, and fails if any drill did.
    pub fn conclude(self) -> Result<()> {
        println!("\n| Drill            | Requests | Failed | Slowest | Bookings | Recovery | Result |");
        println!("| ---------------- | -------: | -----: | ------: | -------: | -------: | ------ |");
        for (drill, Outcome { requests, failed, slowest, bookings, recovery, breaches }) in &self.0 {
            let (slowest, recovery) = (seconds(*slowest), recovery.map(seconds).unwrap_or_default());
            let result = if breaches.is_empty() { "ok" } else { "BREACH" };
            println!(
                "| {drill:16} | {requests:8} | {failed:6} | {slowest:>7} | {bookings:8} | {recovery:>8} | {result:6} |"
            );
        }
        let breached = self.0.iter().filter(|(_, outcome)| !outcome.breaches.is_empty());
        let breached: Vec<_> = breached.map(|(drill, _)| *drill).collect();
        ensure!(breached.is_empty(), "a promise was broken in {}", breached.join(", "));
        Ok(())
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}
