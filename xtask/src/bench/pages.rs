//! Redirects and the seat map, against nginx doing the least for the same answer.

use anyhow::Result;
use serde_json::json;

use super::{
    Bench,
    site::{Performance, Site},
    table::{Table, Target, rounds},
    wrk::Load,
    yardsticks::Nginx,
};
use crate::visitor::Visitor;

pub const LINKS: usize = 100_000;
/// The paths of the links that `add_links` makes.
pub const LINK_PATHS: &str = "/link-%08d";

pub fn add_links(site: &Site, count: usize) -> Result<()> {
    if site.sql(&format!("select count(*) from link where code = 'link-{count:08}'"))? == "0" {
        let fill = || site.sql(&format!("\\set links {count}\n{}", include_str!("links.sql"))).map(drop);
        site.without_index("link_search", fill)?;
        site.sql("analyze link")?;
    }
    Ok(())
}

pub fn redirects(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    add_links(site, LINKS)?;
    Visitor::new(&site.app()).get("/link-00000001")?.require(302)?;
    let nginx = Nginx::start(bench, "")?;
    let rate_at = |origin: &str| Load::get(bench, format!("{origin}/link-00000001")).rate();
    // First and by itself: the clicks of 100,000 links are still being written well after their run.
    let [bare, hot] = rounds(|| Ok([rate_at(&nginx.url)?, rate_at(&site.app())?]))?;
    table.ratio("Redirect, one hot link, clicks counted", hot, bare, "a second by nginx", Target::AtLeast(0.6));

    let among_all = Load::get(bench, site.app()).with("paths", LINK_PATHS).with("among", LINKS);
    // Long enough for nearly every link to have reached cache.
    among_all.run(30)?;
    let [bare, random] = rounds(|| {
        let bare = rate_at(&nginx.url)?;
        // Warm again, as a link leaves an app's memory after 30 seconds. Reaching 95% of the links takes
        // three requests for each, which on a slow machine is ten seconds.
        among_all.run(10)?;
        Ok([bare, among_all.rate()?])
    })?;
    table.ratio("Redirect, random among 100,000 links", random, bare, "a second by nginx", Target::AtLeast(0.7));
    Ok(())
}

pub fn seat_map(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let path = format!("/performances/{}", half_sold(site)?.id);
    let nginx = Nginx::start(bench, &Visitor::new(&site.app()).page(&path)?.require(200)?.text)?;
    let [file, ours] = rounds(|| {
        Ok([Load::get(bench, format!("{}/page", nginx.url)).rate()?, Load::get(bench, site.app() + &path).rate()?])
    })?;
    table.ratio(
        "The page of a half-sold 1,000-seat performance",
        ours,
        file,
        "a second by nginx",
        Target::AtLeast(0.15),
    );
    Ok(())
}

/// Every other pair of its 1,000 seats.
pub fn half_sold(site: &Site) -> Result<Performance> {
    let performance = site.performance(&site.hall(1000)?)?;
    let first: i64 = performance.first_seat.parse()?;
    for hundred in 0..10 {
        let seats: Vec<_> = (0..100).filter(|seat| seat % 4 < 2).map(|seat| first + 100 * hundred + seat).collect();
        let buyer = site.as_customer(hundred as usize)?.with("idempotency-key", &performance.id);
        buyer
            .post("/api/v1/bookings", &json!({ "performance_id": performance.id, "seat_ids": seats }))?
            .require(201)?;
    }
    Ok(performance)
}
