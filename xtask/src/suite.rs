//! `./run test`: the quick checks first, then the tests against a stack of their own.

use std::{panic::resume_unwind, path::Path, thread};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::{
    browser, bundle,
    compile::{binary, stand_in_beside},
    deploy, drill, engines, queries, soak,
    stack::{STRIPE_SETTINGS, Stack},
    step, target_dir,
    test_node::TestNode,
};

/// `app` is built with one feature for the server and another for the browser, so never with both.
const NATIVE: [&str; 5] =
    ["--workspace", "--exclude=frontend", "--exclude=editor", "--exclude=scanner", "--exclude=xtask"];
const WASM: [&str; 5] =
    ["--package=frontend", "--package=editor", "--package=scanner", "--package=app", "--target=wasm32-unknown-unknown"];

pub fn run(sh: &Shell) -> Result<()> {
    step("Installing the browser tests' packages");
    cmd!(sh, "npm ci --prefix end2end --no-audit --no-fund").run()?;
    browser::install(sh)?;
    let engines = engines::install(sh)?;

    step("Checking format, lints and types");
    cmd!(sh, "cargo fmt --all --check").run()?;
    // Not the advisories, which change from day to day while the code does not.
    cmd!(sh, "cargo deny --locked check bans licenses sources").run()?;
    cmd!(sh, "shellcheck run .ci/run").run()?;
    cmd!(sh, "selene --config domain/selene.toml domain").run()?;
    cmd!(sh, "selene --config xtask/selene.toml xtask/src").run()?;
    cmd!(sh, "npm run --prefix end2end lint").run()?;
    bundle::build(sh)?;

    step("Building the tests");
    cmd!(sh, "cargo test --locked {NATIVE...} --no-run").run()?;
    let zaseki = std::path::absolute(target_dir().join("debug/zaseki"))?;
    let data = sh.create_temp_dir()?;
    let stand_in = stand_in_beside(&zaseki)?;
    let stack = Stack::start(&zaseki, data.path(), |up| {
        up.args(["--demo", "--stripe-stand-in"]).arg(stand_in).env("ZASEKI_WEBHOOKS_ALLOW_PRIVATE", "true")
    })?;
    deploy::check(sh, &stack, &zaseki)?;

    step("Running the Rust tests");
    make_databases_cheap(sh, &stack, &zaseki)?;
    run_rust_tests(sh, &stack, &engines)?;
    step("Running Playwright, and clippy in the time that it leaves free");
    thread::scope(|scope| {
        let linting = scope.spawn(|| lint(&Shell::new()?, &stack));
        cmd!(sh, "npm test --prefix end2end").envs(stack.environment()).env("ZASEKI", &zaseki).run()?;
        linting.join().unwrap_or_else(|panic| resume_unwind(panic))
    })?;
    cmd!(sh, "{zaseki} check").envs(stack.environment()).run()?;
    drop(stack);
    drill::run_short(&zaseki)?;
    soak::run_short(sh, &zaseki)
}

fn run_rust_tests(sh: &Shell, stack: &Stack, engines: &Path) -> Result<()> {
    let cassandra = TestNode::start(sh, engines)?;
    // One more than the cores, since many tests wait for a timer.
    let threads = thread::available_parallelism()?.saturating_add(1).to_string();
    let tests = || {
        let tests =
            cmd!(sh, "cargo test --locked {NATIVE...}").envs(stack.environment()).envs(cassandra.environment.clone());
        STRIPE_SETTINGS.iter().fold(tests.env("RUST_TEST_THREADS", &threads), Cmd::env_remove)
    };
    // The ignored tests are those that need an engine.
    let mut all = tests().args(["--", "--include-ignored"]);
    if !engines.join("bin/varnishd").exists() {
        eprintln!("Skipped: the tests behind Varnish, because varnishd is not on PATH.");
        all = all.arg("--skip=behind_varnish");
    }
    all.run()?;
    step("Running the tests of links again, with the links in Cassandra");
    Ok(tests().args(["--test", "links"]).env("ZASEKI_TEST_ON_CASSANDRA", "yes").run()?)
}

fn lint(sh: &Shell, stack: &Stack) -> Result<()> {
    let clippy = |packages: &[&str]| {
        cmd!(sh, "nice -n 19 cargo clippy --locked --quiet --all-targets {packages...} -- -D warnings")
    };
    queries::verify_during(sh, stack, clippy(&NATIVE))?;
    clippy(&["--package=xtask"]).run()?;
    Ok(clippy(&WASM).run()?)
}

/// Each of some 900 tests makes a database and signs in to it many times. So the template is migrated once, and the
/// password of this passing server is hashed once, where the usual 4,096 rounds are slow in a debug build.
fn make_databases_cheap(sh: &Shell, stack: &Stack, zaseki: &Path) -> Result<()> {
    let url = stack.url_of_database("template1");
    let password = url.split([':', '@']).nth(2).context("the database's address has no password")?;
    let rehash = format!("set scram_iterations = 1; alter role current_user password '{password}'");
    cmd!(sh, "psql --quiet {url} --command {rehash}").quiet().run()?;
    Ok(cmd!(sh, "{zaseki} migrate").env("DATABASE_URL", url).quiet().run()?)
}

pub fn run_deploy_checks(sh: &Shell) -> Result<()> {
    let (zaseki, data) = (std::path::absolute(binary(sh)?)?, sh.create_temp_dir()?);
    deploy::check(sh, &Stack::start(&zaseki, data.path(), |up| up)?, &zaseki)
}
