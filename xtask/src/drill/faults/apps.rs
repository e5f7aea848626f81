//! An app is killed, and all three are swapped.

use std::time::{Duration, Instant};

use anyhow::Result;
use nix::sys::signal::Signal;

use crate::{
    drill::sale::{Sale, history::Errand},
    signals::replace,
    stack::Stack,
    visitor::Visitor,
    wait::until,
};

pub const APPS: [&str; 3] = ["app-1", "app-2", "app-3"];

pub fn kill_one(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    let recovery = restart(stack, "app-2", Signal::SIGKILL)?;
    sale.recovery()?;
    sale.promise_no_failure();
    Ok(Some(recovery))
}

pub fn swap_all(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    let recovery = APPS.iter().map(|app| restart(stack, app, Signal::SIGTERM)).sum::<Result<_>>()?;
    sale.recovery()?;
    sale.close();
    sale.promise_no_failure();

    let answers = sale.history.answers();
    let followed = answers.iter().filter(|answer| answer.errand == Errand::CachedLink && answer.served).count() as u64;
    let _ = until("the clicks are added up", || Ok(sale.season.clicks(&sale.site)? >= followed));
    let counted = sale.season.clicks(&sale.site)?;
    sale.promise(&format!("each of {followed} clicks is counted once. The count is {counted}"), counted == followed);
    Ok(Some(recovery))
}

/// Returns how long it was until the next process was ready.
fn restart(stack: &Stack, app: &str, signal: Signal) -> Result<Duration> {
    let began = Instant::now();
    replace(stack, app, signal)?;
    until_ready(stack, app)?;
    Ok(began.elapsed())
}

pub fn until_ready(stack: &Stack, app: &str) -> Result<()> {
    let visitor = Visitor::new(&stack.url_of(app));
    until(&format!("{app} is ready"), || Ok(visitor.get("/readyz")?.status == 200))
}
