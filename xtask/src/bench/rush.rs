//! Crowds that do not wait for each other's answers.

use std::fs;

use anyhow::{Result, ensure};

use super::{
    Bench,
    bookings::{SEATS, freeze_idle_worker},
    driver::{SECONDS, drive},
    pages::{LINK_PATHS, LINKS, add_links},
    site::Site,
    table::{Table, Target},
    wrk::Load,
};

/// Requests a second that a site is sized for.
const PEAK: u32 = 100;

pub fn overload(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let hall = site.hall(SEATS)?;
    let _worker = freeze_idle_worker(site)?;
    for (times, target) in [(3.0, 0.85), (10.0, 0.7)] {
        let calm = Load::book(bench, &site.app(), &site.customers, &site.performance(&hall)?).clients(64);
        let (peak, house) = (calm.rate()?, house(site, &hall, 8)?);
        let work = format!("book --rate={} --seconds={SECONDS} --seats={SEATS} {house}", times * peak);
        let storm = drive(bench, &site.app(), &site.customers, &work)?;
        site.drop_backlog()?;

        let (useful, answered) = (storm.done / storm.seconds, (storm.done + storm.refused) / storm.seconds / peak);
        let detail =
            format!("{useful:.0} against {peak:.0} a second at the peak; {answered:.1} times as many answered");
        let work = format!("Bookings with {times} times the peak offered");
        table.share(&work, detail, useful / peak, Target::AtLeast(target));
        table.figure("Their p95", "of admitted requests".to_owned(), storm.p95, "ms", Target::AtMost(300.0));
    }
    Ok(())
}

pub fn sell_out(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let (performance, buyers) = (site.performance(&site.hall(50_000)?)?.id, bench.scratch.join("buyers"));
    fs::write(&buyers, site.sql(include_str!("buyers.sql"))?)?;
    let rush = drive(bench, &site.lb(), &buyers, &format!("sell-out {performance} --party=10 --maps=1000"))?;
    let sold = site.sql(&format!("select count(*) from ticket where performance_id = '{performance}'"))?;
    ensure!(sold == "50000", "only {sold} seats were sold");
    site.drop_backlog()?;

    let work = "Sell out 50,000 seats to 5,000 buyers, with 1,000 live maps";
    table.figure(work, format!("{} requests told to wait", rush.refused), rush.seconds, "s", Target::AtMost(60.0));
    Ok(())
}

/// At the sized peak, and then in steps for as long as the p95 holds and nothing fails.
pub fn mix(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let hall = site.hall(1000)?;
    let at = |rate: u32| {
        let work = format!("mix --rate={rate} --seconds={SECONDS} --show={} {}", site.show, house(site, &hall, 10)?);
        let tally = drive(bench, &site.lb(), &site.customers, &work)?;
        eprintln!("    {rate} a second: p95 {:.0} ms", tally.p95);
        site.drop_backlog().map(|()| tally)
    };
    let calm = at(PEAK)?;
    let work = "Mixed use at 100 requests a second: p95";
    table.figure(work, format!("{} failed", calm.failed), calm.p95, "ms", Target::AtMost(300.0));

    let (mut highest, mut last) = ((0, 0.0), calm);
    for (held, next) in [(1, 5), (5, 10), (10, 15), (15, 20), (20, 25), (25, 30)] {
        if last.p95 > 300.0 || last.failed > 0.0 {
            break;
        }
        highest = (held * PEAK, last.p95);
        last = at(next * PEAK)?;
    }
    let (work, detail) = ("Mixed use: the highest rate within 300 ms", format!("p95 {:.0} ms", highest.1));
    table.figure(work, detail, highest.0.into(), "a second", Target::AtLeast(2000.0));
    Ok(())
}

pub fn links(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    add_links(site, LINKS)?;
    site.sql("update link_policy set makers = 'confirmed'")?;
    // Making a link writes it through to cache. These were inserted, so they get there by being followed.
    Load::get(bench, site.app()).with("paths", LINK_PATHS).with("among", LINKS).clients(64).run(15)?;
    let work = format!("links --rate=3900 --making=400 --seconds={SECONDS} --among={LINKS}");
    let tally = drive(bench, &site.lb(), &site.customers, &work)?;

    let work = "3,900 redirects and 400 new links a second: redirect p95";
    table.figure(work, "links drawn by Zipf's law".to_owned(), tally.p95, "ms", Target::AtMost(50.0));
    let work = "The same: requests failed or not sent";
    table.figure(work, format!("of {}", 4300 * SECONDS), tally.failed, "", Target::AtMost(0.0));
    Ok(())
}

/// New performances, as the driver is told of them.
fn house(site: &Site, hall: &str, count: usize) -> Result<String> {
    let performances = (0..count).map(|_| site.performance(hall)).collect::<Result<Vec<_>>>()?;
    let ids = Vec::from_iter(performances.iter().map(|performance| performance.id.as_str()));
    Ok(format!("--first-seat={} {}", performances[0].first_seat, ids.join(" ")))
}
