//! `./run drill`: real faults in real processes during a sale, and an audit of what is left.

mod catalogue;
mod faults;
mod flows;
mod ground;
mod report;
mod sale;
mod season;
mod servers;
mod site;

use std::path::Path;

use anyhow::Result;
use catalogue::{Drill, StackFault};
use ground::Ground;
use report::{Outcome, Report};
use sale::Sale;
use xshell::Shell;

use crate::{binary, step};

/// Multiplies the time bounds of the short form, which runs a debug build on whatever machine there is.
const SHORT_FORM_SLACK: u32 = 5;

/// The named drills, or all of them, each on a site of its own.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    let (drills, zaseki) = match names {
        ["short"] => return run_short(&binary(sh)?),
        names => (catalogue::select(names)?, binary(sh)?),
    };
    let mut report = Report::default();
    for (name, drill) in drills {
        step(&format!("Drill: {name}"));
        let ground = Ground::new(&zaseki, name, 1)?;
        let outcome = match drill {
            Drill::InStack(fault) => in_new_stack(&ground, fault),
            Drill::Staged(stage) => stage(&ground),
        };
        ground.leave(report.add(name, outcome))?;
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
