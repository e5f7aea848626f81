//! `./run regions`: a site whose links live in two regions, on this machine. East has the whole site, and west serves
//! links alone.

mod region;

use std::{fs, path::Path, thread, time::Duration};

use anyhow::Result;
pub use region::{Layout, Region};
use serde_json::json;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
};
use uuid::Uuid;
use xshell::Shell;

use crate::{
    compile::binary,
    drill::{
        ground::Ground,
        servers::{network::Host, postgres::psql},
    },
    engines, step,
};

pub struct Regions {
    pub east: Region,
    pub west: Region,
    pub admin_token: String,
    pub database_url: String,
}

impl Regions {
    /// `in_the_west` is added to the environment of that region's apps and nodes.
    pub fn start(
        ground: &Ground,
        engines: &Path,
        [east, west]: [Host; 2],
        in_the_west: Vec<(&'static str, String)>,
    ) -> Result<Self> {
        step("Starting six Cassandra nodes, which takes a minute or two");
        // Any other node would give up if it were ready before the seeds.
        let seeds = (1..=3).flat_map(|which| [east.address(which), west.address(which)]).collect();
        let layout = Layout { ground, engines, seeds };
        let (mut east, mut west) =
            (Region::spawn_nodes(&layout, east, Vec::new())?, Region::spawn_nodes(&layout, west, in_the_west)?);
        east.wait_for_nodes(6)?;
        west.wait_for_nodes(6)?;

        step("Starting the apps");
        let (database_url, admin_token) = (east.start_whole_site(ground)?, Uuid::new_v4().simple().to_string());
        let automation = Uuid::max();
        let issue = format!(
            "insert into account (id, name, role) values ('{automation}', 'Automation', 'admin') on conflict do nothing;
             insert into api_token (id, account_id, name, hash)
             values ('{automation}', '{automation}', './run regions', sha256('{admin_token}'))
             on conflict (id) do update set hash = excluded.hash"
        );
        east.host.run(|| psql(&database_url, &issue))?;
        west.start_links_alone(ground, &east.url)?;
        west.wait_for_token(&admin_token)?;
        Ok(Self { east, west, admin_token, database_url })
    }
}

pub fn run(sh: &Shell, folder: &Path) -> Result<()> {
    let ground = Ground::at(&binary(sh)?, folder)?;
    let (hosts, description) =
        ([Host::on_loopback("east", 1), Host::on_loopback("west", 2)], folder.join("regions.json"));
    sh.remove_path(&description)?;
    let mut regions = Regions::start(&ground, &engines::install(sh)?, hosts, Vec::new())?;
    let Regions { east, west, admin_token, .. } = &mut regions;

    let mut endings = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    let about = |region: &Region| anyhow::Ok(json!({ "url": region.url, "pids": region.pids()? }));
    let all = json!({ "admin_token": admin_token, "regions": { "east": about(east)?, "west": about(west)? } });
    write_privately(&description, &format!("{all:#}\n"))?;
    println!(
        "\nTwo regions are running. Stop them with Ctrl-C.\n\n  East   {}\n  West   {} (links alone)",
        east.url, west.url
    );
    println!(
        "  Logs   {}\n  An admin's API token and every process id are in {}\n",
        folder.join("logs").display(),
        description.display()
    );

    // Nothing is restarted, so that what is killed stays dead.
    while endings.pending().next().is_none() {
        east.reap();
        west.reap();
        thread::sleep(Duration::from_millis(200));
    }
    Ok(sh.remove_path(description)?)
}

/// It appears whole.
fn write_privately(path: &Path, text: &str) -> Result<()> {
    use std::{io::Write, os::unix::fs::OpenOptionsExt};
    let draft = path.with_extension("draft");
    fs::File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?.write_all(text.as_bytes())?;
    Ok(fs::rename(draft, path)?)
}
