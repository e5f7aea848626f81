//! Every drill by name. docs/drills.md says what each proves.

use std::time::Duration;

use Drill::{InStack, Staged};
use anyhow::{Context, Result};

use super::{
    faults::{
        apps, backup, cache, canary, cluster, cold_start, database, kv, mail, money, planted_loss, sentinel, standby,
        tls, transfer, trial, worker,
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
    ("trial-moved", Staged(trial::move_to_a_server)),
    ("tls", Staged(tls::encrypt_everything)),
    ("cold-start", Staged(cold_start::start_at_once)),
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

pub fn select(names: &[&str]) -> Result<Vec<(&'static str, Drill)>> {
    if names.is_empty() {
        let mut all = ALL.to_vec();
        if !Network::is_possible() {
            eprintln!("Skipped: {DROPS_PACKETS}, which needs {}.", network::NEEDS);
            all.retain(|(name, _)| *name != DROPS_PACKETS);
        }
        return Ok(all);
    }
    let find = |name: &&str| {
        ALL.iter().find(|(known, _)| known == name).copied().with_context(|| {
            let known: Vec<_> = ALL.iter().map(|(known, _)| *known).collect();
            format!("there is no drill `{name}`. Give `short` alone, or any of: {}", known.join(", "))
        })
    };
    names.iter().map(find).collect()
}
