//! The worker is killed with mail in its hands.

use std::time::{Duration, Instant};

use anyhow::Result;
use nix::sys::signal::Signal;

use crate::{
    drill::sale::Sale,
    signals::{freeze, replace},
    stack::Stack,
    wait::until,
};

const IN_HAND: &str = "job where attempts > 0 and done_at is null";

pub fn kill_in_mid_job(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    // A mail server that does not answer keeps the worker in the middle of its jobs.
    let mail = freeze(stack.pid_of("mail")?)?;
    until("the worker holds two jobs", || Ok(sale.site.count(IN_HAND)? >= 2))?;
    let held = sale.site.sql(&format!("select string_agg(id::text, ',') from {IN_HAND}"))?;
    let killed = Instant::now();
    replace(stack, "worker", Signal::SIGKILL)?;
    drop(mail);

    sale.spell()?;
    sale.close();
    let held = format!("job where id in ({held})");
    until("the next worker has done those jobs", || Ok(sale.site.count(&format!("{held} and done_at is null"))? == 0))?;
    let recovery = killed.elapsed();
    sale.promise("an interrupted job is taken again", sale.site.count(&format!("{held} and attempts > 1"))? > 0);
    sale.promise_no_failure();
    Ok(Some(recovery))
}
