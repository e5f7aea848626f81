//! database is lost for good, and its synchronous standby is promoted.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use nix::unistd::Pid;

use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        sale::{Sale, history::Errand},
        servers::{
            Process, free_port,
            installation::{Installation, Settings},
            mailpit::Mailpit,
            network::Network,
            postgres::{Postgres, psql},
            valkey::Valkey,
        },
    },
    signals::{Frozen, freeze},
    wait::until,
};

const RUNBOOK: &str = include_str!("../../../../docs/server/runbook.md");
const LONGEST_RECOVERY: Duration = Duration::from_secs(15);

pub fn promote(ground: &Ground) -> Result<Outcome> {
    let primary = Postgres::create(ground, "primary", None)?;
    let standby = primary.standby(ground, "standby", "127.0.0.1", free_port()?)?;
    make_synchronous(&primary)?;

    let (kv, mail) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?);
    let installation = Installation::start(ground, Settings::plain(&primary, &kv.url, &mail), &primary, &mail)?;
    let mut promoted = None;
    installation.endure(|sale| {
        sale.promise("a base backup cannot acknowledge commits", !counts_a_backup_as_synchronous(ground, &primary)?);
        let cut_off = cut_off(&primary, sale)?;
        let (address, lost) = (primary.port, Instant::now());
        drop(primary);
        drop(cut_off);

        psql(&standby.url, "select pg_promote()")?;
        // The apps know one address, so the standby moves there, as it would with a virtual IP.
        drop(standby);
        promoted = Some(Postgres::start(ground, "standby", address)?);
        let promotion = lost.elapsed();
        let recovery = sale.recovery()?;
        sale.promise_served(&[Errand::CachedLink]);
        sale.promise_nobody_signed_out();
        Ok(Some(promotion + recovery))
    })
}

/// As when its machine loses power: no connection is closed, and its name then moves to the standby.
pub fn vanish(ground: &Ground) -> Result<Outcome> {
    Network::within(ground, |network| {
        network.point("database", "127.0.0.1")?;
        let primary = Postgres::create(ground, "primary", None)?;
        let standby = primary.standby(ground, "standby", "127.0.0.2", primary.port)?;
        let primary = primary.known_as("database");
        make_synchronous(&primary)?;

        let (kv, mail) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?);
        // So that this small crowd has every connection in use, as a rush would.
        let settings = Settings { connections: Some(1), ..Settings::plain(&primary, &kv.url, &mail) };
        Installation::start(ground, settings, &primary, &mail)?.endure(|sale| {
            let cut_off = cut_off(&primary, sale)?;
            network.drop_packets("127.0.0.1", primary.port)?;
            let lost = Instant::now();
            drop(primary);
            drop(cut_off);

            psql(&standby.url, "select pg_promote()")?;
            network.point("database", "127.0.0.2")?;
            let recovery = lost.elapsed() + sale.recovery()?;
            sale.promise("bookings follow the standby within seconds", recovery < LONGEST_RECOVERY * ground.slack);
            sale.promise_served(&[Errand::CachedLink]);
            sale.promise_nobody_signed_out();
            Ok(Some(recovery))
        })
    })
}

const SENDER: &str = "select pid from pg_stat_replication where sync_state = 'sync'";

/// With the runbook's own statement.
fn make_synchronous(primary: &Postgres) -> Result<()> {
    let statement = RUNBOOK.lines().find(|line| line.starts_with("alter system set synchronous_standby_names"));
    psql(&primary.url, statement.context("the runbook names no synchronous standby")?)?;
    psql(&primary.url, "select pg_reload_conf()")?;
    until("the standby is synchronous", || Ok(!psql(&primary.url, SENDER)?.is_empty()))
}

fn counts_a_backup_as_synchronous(ground: &Ground, primary: &Postgres) -> Result<bool> {
    let mut copy = Command::new("pg_basebackup");
    copy.args(["--pgdata=copy", "--checkpoint=fast", "--max-rate=32k", "--dbname", &primary.url]);
    let _copy = Process::spawn(ground, "base-backup", &mut copy)?;
    let stream = "select sync_priority from pg_stat_replication
                  where application_name = 'pg_basebackup' and state = 'streaming'";
    until("the backup streams the log", || Ok(!psql(&primary.url, stream)?.is_empty()))?;
    Ok(psql(&primary.url, stream)? != "0")
}

/// On loopback, even an asynchronous standby would otherwise have everything.
fn cut_off(primary: &Postgres, sale: &Sale) -> Result<Frozen> {
    let sender = freeze(Pid::from_raw(psql(&primary.url, SENDER)?.parse()?))?;
    until("commits wait for the standby", || {
        Ok(sale.site.count("pg_stat_activity where wait_event = 'SyncRep'")? >= 2)
    })?;
    Ok(sender)
}
