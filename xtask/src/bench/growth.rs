//! Ten times the data, and ten times the seats.

use std::time::Instant;

use anyhow::Result;
use nix::sys::signal::Signal;

use super::{
    Bench,
    bookings::{SEATS, freeze_idle_worker},
    pages::{LINK_PATHS, add_links},
    searches,
    site::Site,
    table::{Table, Target, rounds},
    wrk::Load,
};
use crate::{signals::replace, visitor::Visitor, wait::until};

/// Shorter than the other rounds, since there are 24 of them.
const SECONDS: u32 = 3;

pub fn data(bench: &Bench, _: &Site, table: &mut Table) -> Result<()> {
    let (small, large) = (Site::start(bench, "small", 1)?, Site::start(bench, "large", 1)?);
    let sites = [(&small, 1), (&large, 10)];
    std::thread::scope(|scope| {
        let links = scope.spawn(|| sites.iter().try_for_each(|(site, size)| add_links(site, size * 1_000_000)));
        for (site, size) in sites {
            let settings = format!("\\set bookings {}\n\\set hall {}\n", size * 110_000, site.hall(1000)?);
            site.sql(&(settings + include_str!("history.sql")))?;
        }
        links.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    sites.iter().try_for_each(|(site, _)| site.sql("vacuum analyze link; checkpoint").map(drop))?;

    let _workers = [freeze_idle_worker(&small)?, freeze_idle_worker(&large)?];
    let mut compare = |work: &str, target: f64, measure: &dyn Fn(&Site, usize) -> Result<f64>| {
        let [small, large] = rounds(|| Ok([measure(&small, 1)?, measure(&large, 10)?]))?;
        table.ratio(work, large, small, "a second with a tenth", Target::AtLeast(target));
        anyhow::Ok(())
    };
    let rate = |load: Load| load.run(SECONDS);
    compare("“My bookings” among 1.1 million", 0.8, &|site, _| {
        rate(Load::get(bench, site.app() + "/bookings").signed_in(&site.customers).with("status", 200))
    })?;
    compare("Staff search among 1.1 million", 0.8, &|site, _| {
        let name = site.sql("select name from account where id = (select md5('account' || random(2, 20000))::uuid)")?;
        rate(
            Load::get(bench, format!("{}/admin/bookings?q={name}", site.app()))
                .signed_in(&site.operator)
                .with("status", 200),
        )
    })?;
    compare("Redirect, random among 10 million links", 0.85, &|site, size| {
        rate(Load::get(bench, site.app()).with("paths", LINK_PATHS).with("among", size * 1_000_000))
    })?;
    let halls = [small.hall(SEATS)?, large.hall(SEATS)?];
    compare("Book after 1.1 million bookings", 0.8, &|site, size| {
        rate(Load::book(bench, &site.app(), &site.customers, &site.performance(&halls[size / 10])?))
    })?;

    searches::links(&large, table)?;
    large.without_index("audit_search", || large.sql(include_str!("long_log.sql")).map(drop))?;
    large.sql("vacuum analyze audit_entry")?;
    searches::audit_log(&large, table)
}

/// On an app that has just started, so that its peak of memory is this work's.
pub fn hall(bench: &Bench, _: &Site, table: &mut Table) -> Result<()> {
    let site = Site::start(bench, "halls", 1)?;
    let measure = |seats| {
        replace(&site.stack, "app-1", Signal::SIGKILL)?;
        let guest = Visitor::new(&site.app());
        until("the app serves", || Ok(guest.page("/")?.status == 200))?;
        let (began, before) = (Instant::now(), site.memory("app-1", "VmHWM")?);
        let performance = site.performance(&site.hall(seats)?)?;
        guest.page(&format!("/performances/{}?section=0", performance.id))?.require(200)?;
        anyhow::Ok([began.elapsed().as_secs_f64() * 1000.0, site.memory("app-1", "VmHWM")? - before])
    };
    let [small_time, small_memory, time, memory] = rounds(|| {
        let ([small_time, small_memory], [time, memory]) = (measure(5_000)?, measure(50_000)?);
        Ok([small_time, small_memory, time, memory])
    })?;
    table.ratio("Import, schedule and draw 50,000 seats: time", time, small_time, "ms for 5,000", Target::AtMost(12.0));
    table.ratio("The same: growth of memory", memory, small_memory, "MB for 5,000", Target::AtMost(12.0));
    Ok(())
}
