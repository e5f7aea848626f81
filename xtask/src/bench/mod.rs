//! `./run bench`: each figure as a ratio to a yardstick that is measured in the same run.

mod bookings;
mod cassandra;
mod customers;
mod driver;
mod footprint;
mod growth;
mod lottery;
mod mail;
mod pages;
mod rush;
mod searches;
mod site;
mod table;
mod wrk;
mod yardsticks;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use site::Site;
use table::Table;
use xshell::{Shell, cmd};

use crate::{compile::binary, step, target_dir};

type Part = fn(&Bench, &Site, &mut Table) -> Result<()>;

/// The footprint comes after the load, whose mark on memory it reads. The customers come last, because they stay.
const PARTS: [(&str, Part); 15] = [
    ("booking", bookings::rates),
    ("overload", rush::overload),
    ("sell-out", rush::sell_out),
    ("mail", mail::backlog),
    ("redirects", pages::redirects),
    ("page", pages::seat_map),
    ("mix", rush::mix),
    ("links", rush::links),
    ("memory", footprint::memory),
    ("browser", footprint::browser),
    ("hall", growth::hall),
    ("data", growth::data),
    ("cassandra", cassandra::all),
    ("lottery", lottery::draw),
    ("customers", customers::find),
];

pub struct Bench<'a> {
    sh: &'a Shell,
    zaseki: PathBuf,
    scratch: &'a Path,
}

impl Bench<'_> {
    /// Beside the server, or else built with it, so that both get the same features.
    fn tool(&self, name: &str) -> Result<PathBuf> {
        let beside = self.zaseki.with_file_name(name);
        if beside.exists() && std::env::var_os("ZASEKI").is_some() {
            return Ok(beside);
        }
        cmd!(self.sh, "cargo build --quiet --locked --release -p server -p stripe-stand-in -p {name}").quiet().run()?;
        Ok(target_dir().join("release").join(name))
    }
}

/// The named parts, or all of them.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    let known = PARTS.map(|(name, _)| name);
    if let Some(stranger) = names.iter().find(|name| !known.contains(name)) {
        bail!("the benchmark has no part `{stranger}`. It has: {}", known.join(", "));
    }
    // The load needs a descriptor for each of its clients.
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most, most)?;
    let zaseki = binary(sh)?;
    let scratch = sh.create_temp_dir()?;
    let bench = Bench { sh, zaseki: std::path::absolute(zaseki)?, scratch: scratch.path() };

    step("Starting a site and signing its customers up");
    let (site, mut table) = (Site::start(&bench, "main", 3)?, Table::default());
    for (name, part) in PARTS.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        step(&format!("Measuring: {name}"));
        part(&bench, &site, &mut table)?;
    }
    site.check(&bench)?;
    table.print();
    Ok(())
}
