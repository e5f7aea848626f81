//! database is lost for good, and its synchronous standby is promoted.

use std::time::Instant;

use anyhow::Result;
use nix::unistd::Pid;

use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        sale::history::Errand,
        servers::{
            installation::{Installation, Settings},
            mailpit::Mailpit,
            postgres::{Postgres, psql},
            valkey::Valkey,
        },
    },
    signals::freeze,
    wait::until,
};

pub fn promote(ground: &Ground) -> Result<Outcome> {
    let primary = Postgres::create(ground, "primary", None)?;
    let standby = primary.standby(ground, "standby")?;
    psql(&primary.url, "alter system set synchronous_standby_names = '*'")?;
    psql(&primary.url, "select pg_reload_conf()")?;
    let sender = "select pid from pg_stat_replication where sync_state = 'sync'";
    until("the standby is synchronous", || Ok(!psql(&primary.url, sender)?.is_empty()))?;

    let (kv, mail) = (Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?);
    let installation = Installation::start(ground, Settings::plain(&primary, &kv.url, &mail), &primary, &mail)?;
    let mut promoted = None;
    installation.endure(|sale| {
        // Cut off first. On loopback, even an asynchronous standby would otherwise have everything.
        let cut_off = freeze(Pid::from_raw(psql(&primary.url, sender)?.parse()?))?;
        until("commits wait for the standby", || {
            Ok(sale.site.count("pg_stat_activity where wait_event = 'SyncRep'")? >= 2)
        })?;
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
