//! Booking through the API, as fast as it goes and faster.

use anyhow::Result;

use super::{
    Bench,
    site::Site,
    table::{Table, Target, median, rounds},
    wrk::{Load, SECONDS},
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
        Target::AtLeast(0.4),
    );
    table.ratio(
        "The same through lb: three apps, mail flowing",
        through_lb,
        bare,
        "a second by pgbench",
        Target::AtLeast(0.2),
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

/// Many clients, each pausing so long that together they ask for three times the peak.
pub fn overload(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    // Four times what an app queues. wrk searches all their timers at each step, so more would only measure wrk.
    const CLIENTS: f64 = 1100.0;
    // A request that is refused uses up a seat's number too.
    let hall = site.hall(50_000)?;
    let [peak, useful, offered, p95] = rounds(|| {
        let (calm, storm) = (site.performance(&hall)?, site.performance(&hall)?);
        let _worker = freeze_idle_worker(site)?;
        let peak = Load::book(bench, &site.app(), &site.customers, &calm).clients(64).rate()?;
        // The clients in the app's queue are waiting, not pausing.
        let pause = (1000.0 * (CLIENTS - 300.0) / (3.0 * peak)).max(1.0).round();
        let load =
            Load::book(bench, &site.app(), &site.customers, &storm).clients(CLIENTS as usize).with("pause", pause);
        let measured = load.run(SECONDS - 1)?;
        site.drop_backlog()?;
        Ok([peak, measured.rate, (measured.rate + measured.refused_rate) / peak, measured.p95_milliseconds])
    })?;
    let work = format!("Bookings with {:.1} times the peak offered", median(offered));
    table.ratio(&work, useful, peak, "a second at the peak", Target::AtLeast(0.8));
    table.figure("Their p95", "of admitted requests".to_owned(), median(p95), "ms", Target::AtMost(300.0));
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
