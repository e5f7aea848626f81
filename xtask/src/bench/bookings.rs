//! Booking through the API, as fast as it goes.

use anyhow::Result;

use super::{
    Bench,
    site::Site,
    table::{Table, Target, rounds},
    wrk::Load,
    yardsticks,
};
use crate::signals::freeze;

/// More than a round can sell.
pub const SEATS: usize = 25_000;

pub fn rates(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let hall = site.hall(SEATS)?;
    yardsticks::prepare_bookings(site)?;
    let [bare, new, alone, taken, through_lb] = rounds(|| {
        let performances = [site.performance(&hall)?, site.performance(&hall)?, site.performance(&hall)?];
        let book = |origin: String, which: usize| Load::book(bench, &origin, &site.customers, &performances[which]);
        let bare = yardsticks::bookings(bench, site)?;

        let worker = freeze_idle_worker(site)?;
        site.sql(include_str!("new_site.sql"))?;
        let new = book(site.app(), 0).rate()?;
        site.sql("analyze booking, ticket, idempotency_key, audit_entry, job")?;
        let alone = book(site.app(), 1).rate()?;
        let taken = book(site.app(), 1).with("step", 0).with("status", 409).rate()?;
        site.drop_backlog()?;
        drop(worker);

        let through_lb = book(site.lb(), 2).rate()?;
        site.drop_backlog()?;
        Ok([bare, new, alone, taken, through_lb])
    })?;
    site.sql("drop schema yardstick cascade")?;

    table.ratio(
        "Book distinct seats: one app, worker paused",
        alone,
        bare,
        "a second by pgbench",
        Target::AtLeast(0.6),
    );
    table.ratio(
        "The same through lb: three apps, mail flowing",
        through_lb,
        bare,
        "a second by pgbench",
        Target::AtLeast(0.3),
    );
    table.ratio("Everyone asks for one taken seat", taken, alone, "bookings a second", Target::AtLeast(1.0));
    table.ratio(
        "Book in a new database, analysed while empty",
        new,
        alone,
        "a second in a used one",
        Target::AtLeast(0.9),
    );
    Ok(())
}

/// Not while it is in a transaction, whose locks it would keep.
pub fn freeze_idle_worker(site: &Site) -> Result<crate::signals::Frozen> {
    loop {
        let frozen = freeze(site.stack.pid_of("worker")?)?;
        if site.sql("select count(*) from pg_stat_activity where application_name = 'worker' and state <> 'idle'")?
            == "0"
        {
            return Ok(frozen);
        }
    }
}
