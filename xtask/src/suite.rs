//! `./run test`: the quick checks first, then the tests against a stack of their own.

use anyhow::Result;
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
    let tests = cmd!(sh, "cargo test --locked {NATIVE...}").envs(stack.environment());
    STRIPE_SETTINGS.iter().fold(tests, Cmd::env_remove).run()?;
    step("Running Playwright");
    cmd!(sh, "npm test --prefix end2end").envs(stack.environment()).env("ZASEKI", &zaseki).run()?;
    cmd!(sh, "{zaseki} check").envs(stack.environment()).run()?;
    queries::verify(sh, &stack)?;
    drop(stack);
    drill::run_short(&zaseki)
}

pub fn run_deploy_checks(sh: &Shell) -> Result<()> {
    let (zaseki, data) = (std::path::absolute(binary(sh)?)?, sh.create_temp_dir()?);
    deploy::check(sh, &Stack::start(&zaseki, data.path(), |up| up)?, &zaseki)
}
