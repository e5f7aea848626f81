//! Staff's searches among ten million links and five million audit entries.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{
    site::Site,
    table::{Table, Target},
};

/// Of each of 20 links: its code, a part of that, its target, and two words of it. And what all have, or none.
const OF_LINKS: &str = "
    select query, query <> 'nowhere' || number
    from (select random(1000000, 10000000) from generate_series(1, 20)) as chosen (number),
         unnest(array['link-' || lpad(number::text, 8, '0'), number::text, 'example.com/tour/' || number,
                      'tour ' || number, 'example', 'nowhere' || number]) as query";

/// Of each of 20 bookings: its reference, its customer's name, a part of that, their address, the name with an action,
/// and its seat. And what many have, or none.
const OF_THE_LOG: &str = "
    select query, query <> 'nowhere' || reference
    from (select * from booking tablesample bernoulli (0.01) limit 20) as booking
         join ticket on booking_id = booking.id join seat on seat.id = seat_id,
         unnest(array[reference, name, left(name, 6), email, 'booked ' || name, row_label || '-' || number,
                      'checked in', 'nowhere' || reference]) as query";

pub fn links(site: &Site, table: &mut Table) -> Result<()> {
    measure(site, table, "Staff search among 10 million links", "/links/all", OF_LINKS, "/links/link-")
}

pub fn audit_log(site: &Site, table: &mut Table) -> Result<()> {
    measure(site, table, "Staff search among 5 million audit entries", "/admin/audit", OF_THE_LOG, "/admin/bookings/0")
}

/// `queries` gives each with whether it should find anything, and `found` is on a page that has.
pub fn measure(site: &Site, table: &mut Table, work: &str, path: &str, queries: &str, found: &str) -> Result<()> {
    let staff = site.as_operator()?;
    let time = |line: &str| {
        let (query, should_find) = line.rsplit_once('|').context("a query says nothing of its result")?;
        let encoded: String = query.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let began = Instant::now();
        let page = staff.get(&format!("{path}?q={encoded}"))?.require(200)?;
        ensure!(page.text.contains(found) == (should_find == "t"), "the search for {query} has a wrong result");
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    let mut times = site.sql(&format!("{queries} order by random()"))?.lines().map(time).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    let slowest = times.last().context("there was nothing to look for")?;
    let detail = format!("{} searches: median {:.0} ms, slowest {slowest:.0} ms", times.len(), times[times.len() / 2]);
    table.figure(&format!("{work}: p95"), detail, times[times.len() * 95 / 100], "ms", Target::AtMost(300.0));
    Ok(())
}
