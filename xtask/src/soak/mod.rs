//! `./run soak`: a sale at full speed, on hosts that a nemesis keeps breaking, and a check of all that was answered.

mod checker;
mod crowd;
mod database;
mod evidence;
mod history;
mod nemesis;
mod planted;
mod programme;
mod site;

use std::{
    path::Path,
    sync::atomic::Ordering::Relaxed,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use checker::Promise;
use crowd::Crowd;
use evidence::Evidence;
use nemesis::Nemesis;
use nix::unistd::Uid;
use programme::Programme;
use site::Site;
use xshell::{Cmd, Shell, cmd};

use crate::{
    compile::binary,
    drill::{
        ground::Ground,
        servers::network::{NEEDS, Network},
    },
    step,
    wait::until,
};

const SHOWN: usize = 20;

struct Plan {
    bookings: usize,
    faults: usize,
    clients: usize,
    contested_seats: usize,
    seed: u64,
}

pub fn run(sh: &Shell, mut options: &[&str]) -> Result<()> {
    if options == ["short"] {
        return run_short(sh, &binary(sh)?);
    }
    let (mut bookings, mut seed) = (1_000_000, fastrand::u64(..1_000_000));
    while let [name, value, rest @ ..] = options {
        match *name {
            "--bookings" => bookings = value.parse().context("--bookings takes a number")?,
            "--seed" => seed = value.parse().context("--seed takes a number")?,
            _ => break,
        }
        options = rest;
    }
    ensure!(options.is_empty(), "the soak takes --bookings N and --seed S");
    ensure!(install_tools(sh)?, "the soak needs {NEEDS}, faketime and a loop device");
    let faults = (bookings / 250).clamp(nemesis::KINDS.len(), 300);
    soak(&binary(sh)?, &Plan { bookings, faults, clients: 128, contested_seats: 96, seed })
}

/// Each kind of fault once.
pub fn run_short(sh: &Shell, zaseki: &Path) -> Result<()> {
    if !install_tools(sh)? {
        eprintln!("Skipped: the soak, which needs {NEEDS}, faketime and a loop device.");
        return Ok(());
    }
    soak(zaseki, &Plan { bookings: 300, faults: nemesis::KINDS.len(), clients: 6, contested_seats: 24, seed: 1 })
}

fn install_tools(sh: &Shell) -> Result<bool> {
    let are_there =
        || Network::is_possible() && ["faketime", "mkfs.ext4"].iter().all(|tool| which::which(tool).is_ok());
    if !are_there() && Uid::effective().is_root() && which::which("apt-get").is_ok() {
        let _quiet = sh.push_env("DEBIAN_FRONTEND", "noninteractive");
        cmd!(sh, "apt-get update --quiet").run()?;
        cmd!(sh, "apt-get install --quiet --yes --no-install-recommends e2fsprogs faketime iproute2 nftables").run()?;
    }
    let succeeds = |command: Cmd| command.quiet().ignore_stdout().ignore_stderr().run().is_ok();
    Ok(are_there() && succeeds(cmd!(sh, "unshare --net --mount losetup --find")))
}

fn soak(zaseki: &Path, plan: &Plan) -> Result<()> {
    step(&format!("Soak: {} bookings and {} faults at least, with the seed {}", plan.bookings, plan.faults, plan.seed));
    let ground = Ground::new(zaseki, "soak", 1)?;
    let verdict = Network::within(&ground, |network| {
        let (evidence, faults) = sell_under_faults(&ground, network, plan)?;
        judge(&evidence, faults)
    });
    ground.leave(verdict.is_ok())?;
    verdict
}

fn sell_under_faults(ground: &Ground, network: &Network, plan: &Plan) -> Result<(Evidence, usize)> {
    let mut site = Site::start(ground, network)?;
    let crowd = Crowd::new(ground, Programme::open(&site, plan.clients)?, plan.contested_seats)?;
    let (began, mut nemesis) = (Instant::now(), Nemesis::new(ground, plan.seed)?);
    thread::scope(|scope| {
        let (crowd, seed) = (&crowd, plan.seed);
        let clients =
            Vec::from_iter((0..plan.clients).map(|number| scope.spawn(move || crowd.be_client(number, seed))));
        let mut rage = || {
            let mut told_at = began;
            while (crowd.booked.load(Relaxed) < plan.bookings || nemesis.faults < plan.faults)
                && !crowd.is_over.load(Relaxed)
            {
                nemesis.strike(&mut site, crowd)?;
                crowd.sell_up_to(plan.bookings * nemesis.faults.min(plan.faults) / plan.faults)?;
                if told_at.elapsed() > Duration::from_secs(60) {
                    eprintln!(
                        "    {} s: {} bookings, {} faults",
                        began.elapsed().as_secs(),
                        crowd.booked.load(Relaxed),
                        nemesis.faults
                    );
                    told_at = Instant::now();
                }
            }
            until("each kind of request has worked", || crowd.history.require_each_kind().map(|()| true))
        };
        let outcome = rage();
        crowd.is_over.store(true, Relaxed);
        clients.into_iter().try_for_each(|client| client.join().map_err(|_| anyhow!("a client panicked"))?).and(outcome)
    })?;
    step(&format!("The sale took {} s. Waiting for its mail and its refunds", began.elapsed().as_secs()));
    site.settle()?;
    Ok((Evidence::gather(&site, &crowd.history.finish()?)?, nemesis.faults))
}

fn judge(evidence: &Evidence, faults: usize) -> Result<()> {
    let breaches = checker::check(evidence);
    for (promise, what) in breaches.iter().take(SHOWN) {
        eprintln!("    {promise:?}: {what}");
    }
    eprintln!("    {}", evidence.summary());
    let count = |kinds: &[Promise]| breaches.iter().filter(|(promise, _)| kinds.contains(promise)).count();
    let (lost, doubled) = (count(&[Promise::NothingLost]), count(&[Promise::OneOwner, Promise::OneOrderPerKey]));
    let planted = if breaches.is_empty() { planted::require_all_caught(evidence) } else { Ok(()) };
    println!("{} bookings, {faults} faults, {lost} lost, {doubled} doubled", evidence.bookings.len());
    if !breaches.is_empty() {
        bail!("promises were broken in {} places", breaches.len());
    }
    planted
}
