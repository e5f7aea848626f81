//! `./run test`: the quick checks first, then the tests against a stack of their own.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::{
    binary, browser, bundle, deploy, drill, queries,
    stack::{STRIPE_SETTINGS, Stack},
    stand_in_beside, step, target_dir,
};

/// `app` is built with one feature for the server and another for the browser, so never with both.
const NATIVE: [&str; 5] =
    ["--workspace", "--exclude=frontend", "--exclude=editor", "--exclude=scanner", "--exclude=xtask"];

pub fn run(sh: &Shell) -> Result<()> {
    step("Installing the browser tests' packages");
    cmd!(sh, "npm ci --prefix end2end --no-audit --no-fund").run()?;
    browser::install(sh)?;

    step("Checking format, lints and types");
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "shellcheck run .ci/run").run()?;
    cmd!(sh, "selene --config domain/selene.toml domain").run()?;
    cmd!(sh, "selene --config xtask/selene.toml xtask/src").run()?;
    cmd!(sh, "npm run --prefix end2end lint").run()?;
    bundle::build(sh)?;
    step("Running clippy");
    cmd!(sh, "cargo clippy --locked {NATIVE...} --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked --package=xtask --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked --package=frontend --package=editor --package=scanner --package=app --all-targets --target wasm32-unknown-unknown -- -D warnings").run()?;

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
    let tests = cmd!(sh, "cargo test --locked {NATIVE...}").envs(stack.environment());
    STRIPE_SETTINGS.iter().fold(tests, Cmd::env_remove).run()?;
    step("Running Playwright");
    cmd!(sh, "npm test --prefix end2end").envs(stack.environment()).env("ZASEKI", &zaseki).run()?;
    cmd!(sh, "{zaseki} check").envs(stack.environment()).run()?;
    queries::verify(sh, &stack)?;
    drop(stack);
    drill::run_short(&zaseki)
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
