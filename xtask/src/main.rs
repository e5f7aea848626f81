//! The tasks behind `./run`.

mod bench;
mod browser;
mod bundle;
mod compile;
mod deploy;
mod drill;
mod engines;
mod mail_sink;
mod package;
mod queries;
mod regions;
mod signals;
mod soak;
mod stack;
mod suite;
mod test_node;
mod visitor;
mod wait;

use std::{
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail};
use compile::Profile;
use xshell::Shell;

const HELP: &str = "\
./run [ARGS]       build without optimising, then start the whole stack with demo data and a stand-in for Stripe
./run up [ARGS]    build for speed, then `zaseki up ARGS`
./run regions      two regions of links on this machine, each with three Cassandra nodes; --data DIR keeps them there
./run test         format check, linters, Rust tests and Playwright
./run test deploy  only the checks of deploy/
./run engines      install Cassandra, Kafka, ClickHouse and Varnish for the tests that need them
./run bench [NAME] measure speed and size against their yardsticks, or only the named parts
./run drill [NAME] break each part during a sale, or only as the named drills do, and check that nothing is lost
./run soak [--bookings N] [--seed S]
                   sell at full speed under hundreds of faults, and check every answer afterwards
./run package      make a release archive in target/
./run bundle       build the wasm bundle, which the next `cargo build` embeds
./run prepare      refresh .sqlx/ after a change to a query or a migration
./run exec COMMAND run a command with the tools, and against the running stack if there is one
./run cassandra COMMAND
                   the same, beside the Cassandra node that the tests use";

fn main() -> Result<()> {
    let sh = Shell::new()?;
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["help" | "--help" | "-h"] => {
            println!("{HELP}");
            Ok(())
        }
        ["test"] => suite::run(&sh),
        ["test", "deploy"] => suite::run_deploy_checks(&sh),
        ["engines"] => engines::install(&sh).map(|home| println!("ZASEKI_ENGINES={}", home.display())),
        ["bench", names @ ..] => bench::run(&sh, names),
        ["drill", names @ ..] => drill::run(&sh, names),
        ["soak", options @ ..] => soak::run(&sh, options),
        ["package"] => package::run(&sh),
        ["bundle"] => bundle::build(&sh),
        ["prepare"] => queries::prepare(&sh, &stack::Stack::running()?),
        ["up", rest @ ..] => up(&sh, Profile::Release, rest),
        ["regions"] => regions::run(&sh, Path::new(".regions")),
        ["regions", "--data", folder] => regions::run(&sh, Path::new(folder)),
        ["exec", program, rest @ ..] => Err(Command::new(program).args(rest).envs(running_stack()).exec().into()),
        ["cassandra", program, rest @ ..] => test_node::run_beside(&sh, program, rest, running_stack()),
        [word, ..] if !word.starts_with('-') => bail!("there is no command `{word}`.\n\n{HELP}"),
        flags => up(&sh, Profile::Quick, &[&["--demo"], flags].concat()),
    }
}

fn running_stack() -> Vec<(&'static str, String)> {
    stack::Stack::running().map(|stack| stack.environment()).unwrap_or_default()
}

fn up(sh: &Shell, profile: Profile, arguments: &[&str]) -> Result<()> {
    let zaseki = compile::server(sh, profile)?;
    step("Starting Zaseki");
    let mut up = Command::new(&zaseki);
    up.arg("up");
    if arguments.contains(&"--demo") {
        up.arg("--stripe-stand-in").arg(compile::stand_in_beside(&zaseki)?);
    }
    // In this process's place, so that signals reach it.
    Err(up.args(arguments).exec().into())
}

fn step(name: &str) {
    eprintln!("==> {name}");
}

fn target_dir() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from)
}
