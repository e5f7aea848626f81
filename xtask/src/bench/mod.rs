//! `./run bench`: each figure as a ratio to a yardstick that is measured in the same run.

mod bookings;
mod cassandra;
mod customers;
mod footprint;
mod growth;
mod k6;
mod lottery;
mod pages;
mod site;
mod table;
mod wrk;
mod yardsticks;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use site::Site;
use table::Table;
use xshell::Shell;

use crate::{binary, step};

type Part = fn(&Bench, &Site, &mut Table) -> Result<()>;

/// The footprint comes after the load, whose mark on memory it reads. The customers come last, because they stay.
const PARTS: [(&str, Part); 13] = [
    ("booking", bookings::rates),
    ("overload", bookings::overload),
    ("redirects", pages::redirects),
    ("page", pages::seat_map),
    ("mix", k6::mix),
    ("links", k6::links),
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

/// The named parts, or all of them.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    let known = PARTS.map(|(name, _)| name);
    if let Some(stranger) = names.iter().find(|name| !known.contains(name)) {
        bail!("the benchmark has no part `{stranger}`. It has: {}", known.join(", "));
    }
    // wrk needs a descriptor for each of its clients.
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
