//! Two regions in network namespaces, of which the west's clocks are two minutes ahead. They take long to start, so
//! their drills share them.

pub mod changes;
pub mod claims;
mod client;
pub mod deaths;

use std::{thread::sleep, time::Duration};

use anyhow::{Context, Result};
use client::Client;
use serde_json::json;
use xshell::Shell;

use crate::{
    drill::{
        ground::Ground,
        report::{Outcome, Report},
        servers::{faketime, network::Network},
    },
    engines,
    regions::Regions,
    step,
    wait::until,
};

/// Longer than Cassandra takes to give the other nodes up, after which they must find each other again.
const LONG_CUT: Duration = Duration::from_secs(40);

/// Returns how long it took to recover, if there was anything to recover from.
pub type Fault = fn(&mut Stage) -> Result<Option<Duration>>;

pub struct Stage<'a> {
    network: &'a Network,
    regions: Regions,
    east: Client,
    west: Client,
}

/// Returns whether all passed.
pub fn run(ground: &Ground, drills: &[(&'static str, Fault)], report: &mut Report) -> Result<bool> {
    let (engines, fast_clock) = (engines::install(&Shell::new()?)?, faketime::with("FAKETIME", "+120")?);
    Network::within(ground, |network| {
        let hosts = [network.add_host("east", 1)?, network.add_host("west", 2)?];
        let regions = Regions::start(ground, &engines, hosts, fast_clock)?;
        let [east, west] = [&regions.east, &regions.west].map(|region| Client::new(&region.url, &regions.admin_token));
        let (mut stage, mut passed) = (Stage { network, regions, east, west }, true);
        stage.require_fast_clock()?;
        for &(name, fault) in drills {
            step(&format!("Drill: {name}"));
            let outcome = stage.heal().and_then(|()| stage.endure(fault));
            passed &= report.add(name, outcome);
        }
        Ok(passed)
    })
}

impl Stage<'_> {
    fn endure(&mut self, fault: Fault) -> Result<Outcome> {
        let _before = self.both().map(Client::take_tally);
        let recovery = fault(self)?;
        let [east, west] = self.both().map(Client::take_tally);
        let (requests, failed) = (east.requests + west.requests, east.failed + west.failed);
        Ok(Outcome { requests, failed, slowest: east.slowest.max(west.slowest), recovery, ..Outcome::default() })
    }

    fn both(&self) -> [&Client; 2] {
        [&self.east, &self.west]
    }

    fn cut(&self) -> Result<()> {
        let (east, west) = (&self.regions.east.host, &self.regions.west.host);
        self.network.cut(east, west).and_then(|()| self.network.cut(west, east))
    }

    /// Returns once every app can reach the other region.
    fn heal(&self) -> Result<()> {
        self.network.heal()?;
        let agrees = |client: &Client| (0..4).all(|_| client.shorten(&client::new_name()).is_ok());
        until("the regions agree again", || Ok(self.both().into_iter().all(agrees)))?;
        sleep(Duration::from_secs(1));
        Ok(())
    }

    /// A minute from now is still to come in the east, and is past in the west.
    fn require_fast_clock(&self) -> Result<()> {
        let soon = "select to_json(now() + interval '1 minute') #>> '{}'";
        let new = json!({ "url": "https://example.com/", "expires_at": self.sql(soon)? });
        self.east.post(&new)?.require(201)?;
        self.west.post(&new)?.require(422).map(drop).context("the west's clock is not ahead")
    }

    fn sql(&self, statements: &str) -> Result<String> {
        self.regions.east.host.run(|| crate::drill::servers::postgres::psql(&self.regions.database_url, statements))
    }
}
