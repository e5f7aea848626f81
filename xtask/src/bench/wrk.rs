//! Closed-loop load, by wrk. A run fails on any answer that it did not expect.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::{Bench, site::Performance};

pub const SECONDS: u32 = 5;

pub struct Load<'a> {
    url: String,
    clients: usize,
    /// What `load.lua` reads, as `name=value`.
    settings: Vec<String>,
    bench: &'a Bench<'a>,
}

impl<'a> Load<'a> {
    pub fn get(bench: &'a Bench, url: String) -> Self {
        Self { bench, url, clients: 16, settings: Vec::new() }
    }

    /// Each request books the next seat, under a new key.
    pub fn book(bench: &'a Bench, origin: &str, customers: &Path, performance: &Performance) -> Self {
        (Self::get(bench, format!("{origin}/api/v1/bookings")).signed_in(customers))
            .with("performance", &performance.id)
            .with("seat", &performance.first_seat)
            .with("status", 201)
    }

    pub fn signed_in(self, cookies: &Path) -> Self {
        self.with("cookies", cookies.display())
    }

    pub fn with(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.settings.push(format!("{name}={value}"));
        self
    }

    pub fn clients(self, clients: usize) -> Self {
        Self { clients, ..self }
    }

    pub fn rate(&self) -> Result<f64> {
        self.run(SECONDS)
    }

    /// Returns the answers a second.
    pub fn run(&self, seconds: u32) -> Result<f64> {
        let Self { url, settings, bench, .. } = self;
        let (clients, duration) = (self.clients.to_string(), format!("{seconds}s"));
        let wrk = cmd!(
            bench.sh,
            "wrk -t 1 -c {clients} -d {duration} --timeout 30s -s xtask/src/bench/load.lua {url} -- {settings...}"
        );
        let output = wrk.quiet().read()?;
        let summary: Value = serde_json::from_str(output.lines().last().unwrap_or_default()).context(output.clone())?;
        let figure = |name: &str| summary[name].as_f64().unwrap_or(f64::NAN);
        ensure!(figure("wrong") == 0.0 && figure("expected") > 0.0, "unexpected answers from {url}:\n{output}");
        Ok(figure("expected") / figure("seconds"))
    }
}
