//! The desk's search while a caller speaks.

use std::{fs, thread, time::Instant};

use anyhow::{Context, Result, ensure};

use super::{
    Bench,
    site::Site,
    table::{Table, Target},
};
use crate::visitor::Visitor;

const CUSTOMERS: usize = 1_000_000;

/// What a seller has typed, on the way to each of some 40 callers.
const QUERIES: &str = "
    select query
    from (select * from customer tablesample bernoulli (0.01)
          where email is not null and phone is not null limit 40) as caller,
         unnest(array[left(name, 1), split_part(name, ' ', 1), name, left(reading, 1), left(reading, 2), reading,
                      right(phone, 4), phone, split_part(name, ' ', 1) || ' ' || right(phone, 4), left(email, 3), email]) as query
    order by random()";

pub fn find(_: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    add_customers(site)?;
    let seller = Visitor::new(&site.app()).with("cookie", fs::read_to_string(&site.operator)?.trim());
    let time = |query: &str| {
        let encoded: String = query.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let began = Instant::now();
        let matches = seller.get(&format!("/admin/customers/matches?q={encoded}"))?.require(200)?;
        ensure!(matches.text.contains(r#"name="pick""#), "nobody was found by {query}");
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    let mut times = site.sql(QUERIES)?.lines().map(time).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    let slowest = times.last().context("there was nobody to look for")?;
    let detail = format!("{} searches: median {:.0} ms, slowest {slowest:.0} ms", times.len(), times[times.len() / 2]);
    let p95 = times[times.len() * 95 / 100];
    table.figure("Find a customer among a million", detail, p95, "ms at p95", Target::AtMost(300.0));
    Ok(())
}

/// Folding their details is most of the work, so every core does a share. The index is quicker to build afterwards.
fn add_customers(site: &Site) -> Result<()> {
    let index = site.sql("select pg_get_indexdef('customer_search'::regclass); drop index customer_search")?;
    let cores = thread::available_parallelism()?.get().min(8);
    let share = format!("\\set customers {}\n{}", CUSTOMERS.div_ceil(cores), include_str!("customers.sql"));
    thread::scope(|scope| {
        let shares: Vec<_> = (0..cores).map(|_| scope.spawn(|| site.sql(&share).map(drop))).collect();
        shares.into_iter().try_for_each(|share| share.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    site.sql(&format!("set maintenance_work_mem = '512MB'; {index}; vacuum analyze customer; checkpoint")).map(drop)
}
