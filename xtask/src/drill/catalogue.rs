//! Every drill by name. docs/contributing/drills.md says what each proves.

use std::time::Duration;

use Drill::{InRegions, InStack, Staged};
use anyhow::{Result, bail};

use super::{
    faults::{
        apps, backup, cache, canary, cluster, cold_start, database, keyspace, kv, mail, money, planted_loss,
        point_in_time,
        regions::{self, changes, claims, deaths},
        sentinel, standby, tls, transfer, trial, worker,
    },
    ground::Ground,
    report::Outcome,
    sale::Sale,
    servers::network::{self, Network},
};
use crate::stack::Stack;

/// Breaks a stack during a sale, and returns how long it took to recover, if there was anything to recover from.
pub type StackFault = fn(&Stack, &mut Sale) -> Result<Option<Duration>>;

pub type Staging = fn(&Ground) -> Result<Outcome>;

#[derive(Clone, Copy)]
pub enum Drill {
    InStack(StackFault),
    /// Needs more than a stack, and starts it for itself.
    Staged(Staging),
    InRegions(regions::Fault),
}

const DROPS_PACKETS: &str = "primary-vanished";

const ALL: &[(&str, Drill)] = &[
    ("planted-loss", InStack(planted_loss::plant)),
    ("app-killed", InStack(apps::kill_one)),
    ("worker-killed", InStack(worker::kill_in_mid_job)),
    ("apps-swapped", InStack(apps::swap_all)),
    ("canary", Staged(canary::roll_back_then_promote)),
    ("kv-killed", InStack(kv::kill)),
    ("kv-wiped", InStack(kv::wipe)),
    ("kv-frozen", InStack(kv::freeze)),
    ("cache-killed", InStack(cache::kill)),
    ("cache-wiped", InStack(cache::wipe)),
    ("cache-frozen", InStack(cache::freeze)),
    ("database-crashed", InStack(database::crash)),
    ("standby-promoted", Staged(standby::promote)),
    (DROPS_PACKETS, Staged(standby::vanish)),
    ("sentinel-killed", Staged(sentinel::kill_primary)),
    ("sentinel-frozen", Staged(sentinel::freeze_primary)),
    ("sentinel-hung", Staged(sentinel::hang_a_sentinel)),
    ("sentinel-tls", Staged(sentinel::over_tls)),
    ("cluster", Staged(cluster::run_main_flows)),
    ("mail-refused", InStack(mail::stop_then_refuse)),
    ("payment-interrupted", Staged(money::payment::kill_between_steps)),
    ("refund-interrupted", Staged(money::refund::kill_between_steps)),
    ("full-house-refunded", Staged(money::mass_refund::kill_half_way)),
    ("transfer-interrupted", Staged(transfer::kill_midway)),
    ("backup-restored", Staged(backup::destroy_and_restore)),
    ("point-in-time", Staged(point_in_time::undo_a_mistake)),
    ("trial-moved", Staged(trial::move_to_a_server)),
    ("tls", Staged(tls::encrypt_everything)),
    ("cold-start", Staged(cold_start::start_at_once)),
    ("keyspace-restored", Staged(keyspace::destroy_and_restore)),
    ("regions-cut", InRegions(claims::make_links_apart)),
    ("alias-contested", InRegions(claims::contest_aliases)),
    ("link-disabled", InRegions(changes::disable)),
    ("link-disabled-cut", InRegions(changes::disable_during_a_cut)),
    ("link-malicious", InRegions(changes::mark_malicious)),
    ("token-revoked", InRegions(changes::revoke_a_token)),
    ("replica-killed", InRegions(deaths::kill_a_replica)),
    ("east-killed", InRegions(deaths::kill_the_east)),
];

/// Those that can strand a job come early, so that its lease runs out while the others run.
pub const SHORT_FORM: [(&str, StackFault); 6] = [
    ("planted-loss", planted_loss::plant),
    ("database-crashed", database::crash),
    ("kv-wiped", kv::wipe),
    ("cache-frozen", cache::freeze),
    ("app-killed", apps::kill_one),
    ("apps-swapped", apps::swap_all),
];

pub const SHORT_FORM_STAGED: [(&str, Staging); 2] =
    [("trial-moved", trial::move_to_a_server), ("canary", canary::roll_back_then_promote)];

/// In the catalogue's order. `regions` stands for all that have two.
pub fn select(names: &[&str]) -> Result<Vec<(&'static str, Drill)>> {
    let (mut drills, known) = (ALL.to_vec(), Vec::from_iter(ALL.iter().map(|(name, _)| *name)));
    if let Some(name) = names.iter().find(|name| **name != "regions" && !known.contains(name)) {
        bail!("there is no drill `{name}`. Give `short` alone, `regions`, or any of: {}", known.join(", "));
    }
    let has_regions = |drill: &Drill| matches!(drill, InRegions(_));
    if !names.is_empty() {
        drills.retain(|(name, drill)| names.contains(name) || names.contains(&"regions") && has_regions(drill));
    } else if !Network::is_possible() {
        eprintln!("Skipped: {DROPS_PACKETS} and the drills of regions, which need {}.", network::NEEDS);
        drills.retain(|(name, drill)| *name != DROPS_PACKETS && !has_regions(drill));
    }
    Ok(drills)
}
