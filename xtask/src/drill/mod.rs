//! `./run drill`: real faults in real processes during a sale, and an audit of what is left.

mod catalogue;
mod faults;
mod flows;
pub mod ground;
mod report;
mod sale;
mod season;
pub mod servers;
pub mod site;

use std::path::Path;

use anyhow::Result;
use catalogue::{Drill, StackFault};
use ground::Ground;
use report::{Outcome, Report};
use sale::Sale;
use xshell::Shell;

use crate::{compile::binary, step};

/// Multiplies the time bounds of the short form, which runs a debug build on whatever machine there is.
const SHORT_FORM_SLACK: u32 = 5;

/// The named drills, or all of them, each on a site of its own.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    let (drills, zaseki) = match names {
        ["short"] => return run_short(&binary(sh)?),
        names => (catalogue::select(names)?, binary(sh)?),
    };
    let (mut report, mut in_regions) = (Report::default(), Vec::new());
    for (name, drill) in drills {
        let mut on_its_own = |stage: &dyn Fn(&Ground) -> Result<Outcome>| {
            step(&format!("Drill: {name}"));
            let ground = Ground::new(&zaseki, name, 1)?;
            let outcome = stage(&ground);
            ground.leave(report.add(name, outcome))
        };
        match drill {
            Drill::InStack(fault) => on_its_own(&|ground| in_new_stack(ground, fault))?,
            Drill::Staged(stage) => on_its_own(&stage)?,
            Drill::InRegions(fault) => in_regions.push((name, fault)),
        }
    }
    if !in_regions.is_empty() {
        let ground = Ground::new(&zaseki, "regions", 1)?;
        let passed = faults::regions::run(&ground, &in_regions, &mut report);
        ground.leave(passed.unwrap_or_else(|error| report.add("regions", Err(error))))?;
    }
    report.conclude()
}

/// A few faults in a row on one stack. The audits come last, so that no sale waits for the mail of another.
pub fn run_short(zaseki: &Path) -> Result<()> {
    let ground = Ground::new(zaseki, "short", SHORT_FORM_SLACK)?;
    let (stack, site) = ground.stack()?;
    let mut sales = Vec::new();
    for (name, fault) in catalogue::SHORT_FORM {
        step(&format!("Drill: {name}"));
        sales.push((name, Sale::endure(&site, |sale| fault(&stack, sale))));
    }

    let (mut report, mut passed) = (Report::default(), true);
    for (name, sale) in sales {
        passed &= report.add(name, sale.and_then(Sale::audit));
    }
    drop(stack);
    ground.leave(passed)?;

    for (name, stage) in catalogue::SHORT_FORM_STAGED {
        step(&format!("Drill: {name}"));
        let ground = Ground::new(zaseki, name, SHORT_FORM_SLACK)?;
        let outcome = stage(&ground);
        ground.leave(report.add(name, outcome))?;
    }
    report.conclude()
}

fn in_new_stack(ground: &Ground, fault: StackFault) -> Result<Outcome> {
    let (stack, site) = ground.stack()?;
    Sale::endure(&site, |sale| fault(&stack, sale))?.audit()
}
