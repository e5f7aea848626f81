//! The desk's search while a caller speaks.

use std::{panic::resume_unwind, thread};

use anyhow::Result;

use super::{Bench, searches, site::Site, table::Table};

const CUSTOMERS: usize = 1_000_000;

/// What a seller has typed, on the way to each of some 40 callers.
const QUERIES: &str = "
    select query, true
    from (select * from customer tablesample bernoulli (0.01)
          where email is not null and phone is not null limit 40) as caller,
         unnest(array[left(name, 1), split_part(name, ' ', 1), name, left(reading, 1), left(reading, 2), reading,
                      right(phone, 4), phone, split_part(name, ' ', 1) || ' ' || right(phone, 4), left(email, 3), email]) as query";

pub fn find(_: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    add_customers(site)?;
    let (work, path) = ("Find a customer among a million", "/admin/customers/matches");
    searches::measure(site, table, work, path, QUERIES, r#"name="pick""#)
}

/// Folding their details is most of the work, so every core does a share.
fn add_customers(site: &Site) -> Result<()> {
    let cores = thread::available_parallelism()?.get().min(8);
    let share = format!("\\set customers {}\n{}", CUSTOMERS.div_ceil(cores), include_str!("customers.sql"));
    site.without_index("customer_search", || {
        thread::scope(|scope| {
            let shares: Vec<_> = (0..cores).map(|_| scope.spawn(|| site.sql(&share).map(drop))).collect();
            shares.into_iter().try_for_each(|share| share.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })?;
    site.sql("vacuum analyze customer; checkpoint").map(drop)
}
