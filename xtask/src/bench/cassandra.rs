//! Five million links on one Cassandra node: their size, and one app's speed beside PostgreSQL and the bare driver.

use std::{
    fs,
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use anyhow::Result;

use super::{
    Bench, pages,
    site::Site,
    table::{Table, Target, median, rounds},
    wrk::{Load, SECONDS},
};
use crate::{
    drill::{
        ground::Ground,
        servers::cassandra::{self, FOR_SPEED, Node, Plan},
    },
    engines, signals, step,
    visitor::Visitor,
};

const LINKS: usize = 5_000_000;
const CACHED: usize = 1_000;
/// Cassandra gathers the writes of many clients into one flush.
const CLIENTS: usize = 64;

struct Rig<'a> {
    bench: &'a Bench<'a>,
    node: Node,
    site: Site,
    yardstick: PathBuf,
    codes: PathBuf,
}

pub fn all(bench: &Bench, on_postgres: &Site, table: &mut Table) -> Result<()> {
    let (engines, ground) = (engines::install(bench.sh)?, Ground::at(&bench.zaseki, &bench.scratch.join("cassandra"))?);
    let node = Plan { java_options: FOR_SPEED, ..Plan::alone(&engines)? }.start(&ground, "node")?;
    let store = cassandra::link_store(std::slice::from_ref(&node), "east");
    let site = Site::start_with(bench, "on-cassandra", 3, &[("ZASEKI_LINK_STORE", &store)])?;
    let rig =
        Rig { bench, node, site, yardstick: bench.tool("cassandra-yardstick")?, codes: ground.folder.join("codes") };

    step("Filling Cassandra with five million links");
    bench.sh.cmd(&rig.yardstick).args(["fill", &store, &LINKS.to_string()]).arg(&rig.codes).quiet().run()?;
    rig.size(table)?;
    rig.cached_reads(on_postgres, table)?;
    rig.cold_reads(table)?;
    rig.creations(table)
}

impl Rig<'_> {
    fn size(&self, table: &mut Table) -> Result<()> {
        self.node.nodetool(&["flush", "zaseki"])?;
        while !self
            .node
            .nodetool(&["compactionstats"])?
            .lines()
            .any(|line| line.split_whitespace().collect::<String>().replace(':', "") == "pendingtasks0")
        {
            sleep(Duration::from_secs(10));
        }
        let keyspace = self.node.home.join("data/zaseki");
        let (links, lists) =
            (bytes_of(&keyspace, "link-")? / LINKS as f64, bytes_of(&keyspace, "list")? / LINKS as f64);
        let detail = format!("{links:.0} for the link, and {lists:.0} for its places in the lists");
        table.note("Cassandra: a link on disk, among 5 million", detail, format!("{:.0} bytes", links + lists));
        Ok(())
    }

    fn cached_reads(&self, on_postgres: &Site, table: &mut Table) -> Result<()> {
        pages::add_links(on_postgres, pages::LINKS)?;
        let (here, there) = (self.redirects(CACHED).clients(16), Load::get(self.bench, on_postgres.app()));
        let there = there.with("paths", pages::LINK_PATHS).with("among", CACHED);
        let [postgres, ours] = rounds(|| Ok([there.run(2).and(there.rate())?, here.run(2).and(here.rate())?]))?;
        table.ratio("Cassandra: redirects from cache", ours, postgres, "a second on PostgreSQL", Target::AtLeast(0.9));
        Ok(())
    }

    fn cold_reads(&self, table: &mut Table) -> Result<()> {
        let (load, bare) = (self.redirects(LINKS), || self.bare("read", Some(&self.codes)));
        // For Java's compiler, and the kernel's cache of the files.
        (0..4).try_for_each(|_| bare().map(drop))?;
        let measure = || rounds(|| Ok([bare()?, load.rate()?]));

        self.count_clicks(0)?;
        let [driver, ours] = measure()?;
        table.ratio(
            "Cassandra: redirects that no cache has",
            ours,
            driver,
            "reads a second by the driver",
            Target::AtLeast(0.6),
        );
        self.count_clicks(100)?;
        // An app writes such clicks every 20 seconds, so a run must be longer than that to include the cost.
        let (driver, counted) = (median(driver), load.run(45)?);
        let detail = format!("{counted:.0} against {driver:.0} reads a second by the driver");
        table.note("The same, and each click written to Cassandra", detail, format!("{:.2}", counted / driver));
        sleep(Duration::from_secs(30));
        Ok(())
    }

    fn creations(&self, table: &mut Table) -> Result<()> {
        let load = Load::get(self.bench, format!("{}/api/v1/links", self.site.app())).clients(CLIENTS);
        let load = load.with("token", &self.site.admin_token).with("status", 201);
        let _paused = signals::freeze(self.site.stack.pid_of("worker")?)?;
        (0..3).try_for_each(|_| self.bare("claim", None).and(load.rate()).map(drop))?;
        let [driver, ours] = rounds(|| Ok([self.bare("claim", None)?, load.rate()?]))?;
        table.ratio(
            "Cassandra: new links, worker paused",
            ours,
            driver,
            "claims a second by the driver",
            Target::AtLeast(0.6),
        );
        Ok(())
    }

    fn redirects(&self, among: usize) -> Load<'_> {
        Load::get(self.bench, self.site.app()).with("codes", self.codes.display()).with("among", among).clients(CLIENTS)
    }

    fn bare(&self, work: &str, codes: Option<&Path>) -> Result<f64> {
        let load = [self.node.host_and_port(), CLIENTS.to_string(), SECONDS.to_string()];
        Ok(self.bench.sh.cmd(&self.yardstick).arg(work).args(load).args(codes).quiet().read()?.parse()?)
    }

    fn count_clicks(&self, share: u8) -> Result<()> {
        self.site
            .sql(&format!("delete from feature_flag; insert into feature_flag values ('click_counting', {share})"))?;
        sleep(Duration::from_secs(3));
        Visitor::new(&self.site.app()).get("/readyz/links")?.require(200).map(drop)
    }
}

/// Of the tables whose folders start so.
fn bytes_of(keyspace: &Path, start: &str) -> Result<f64> {
    let mut bytes = 0;
    for table in
        fs::read_dir(keyspace)?.flatten().filter(|table| table.file_name().to_string_lossy().starts_with(start))
    {
        for file in fs::read_dir(table.path())? {
            bytes += file?.metadata()?.len();
        }
    }
    Ok(bytes as f64)
}
