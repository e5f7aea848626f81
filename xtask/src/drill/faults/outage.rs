//! What is promised whenever a part that all apps share is out.

use std::time::Duration;

use anyhow::Result;
use nix::unistd::Pid;

use super::apps::APPS;
use crate::{
    drill::sale::{Sale, history::Answer},
    signals::{Frozen, freeze, take_down},
    stack::Stack,
    visitor::Visitor,
    wait::until,
};

#[derive(Clone, Copy)]
pub enum Outage {
    Killed(&'static str),
    Frozen(&'static str),
}

impl Outage {
    /// Keeps the part out for a spell, and hands `meanwhile` that spell's answers. Returns the time to
    /// recover, from the moment at which the part may come back.
    pub fn endure(
        self,
        stack: &Stack,
        sale: &mut Sale,
        meanwhile: impl FnOnce(&mut Sale, &[Answer]) -> Result<()>,
    ) -> Result<Duration> {
        let before = own_processes(stack)?;
        let (part, out) = self.begin(stack)?;
        let answers = sale.spell()?;
        meanwhile(sale, &answers)?;
        until_apps_call(stack, part, "down")?;
        drop(out);

        let recovery = sale.recovery()?;
        until_apps_call(stack, part, "up")?;
        sale.promise("no app or worker restarts", own_processes(stack)? == before);
        sale.promise_nobody_signed_out();
        Ok(recovery)
    }

    fn begin(self, stack: &Stack) -> Result<(&'static str, Frozen)> {
        match self {
            Self::Killed(part) => Ok((part, take_down(stack, part)?)),
            Self::Frozen(part) => Ok((part, freeze(stack.pid_of(part)?)?)),
        }
    }
}

/// An app stays ready throughout, or a balancer that asks would drop all three.
fn until_apps_call(stack: &Stack, part: &str, state: &str) -> Result<()> {
    APPS.iter().try_for_each(|app| {
        let visitor = Visitor::new(&stack.url_of(app));
        until(&format!("{app} is ready and calls {part} {state}"), || {
            Ok(visitor.get("/readyz")?.require(200)?.json()[part] == state)
        })
    })
}

fn own_processes(stack: &Stack) -> Result<Vec<Pid>> {
    APPS.iter().chain(&["worker"]).map(|part| stack.pid_of(part)).collect()
}
