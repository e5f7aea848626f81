//! Building the server, with the stand-in for Stripe beside it.

use std::{
    panic::resume_unwind,
    path::{Path, PathBuf},
    thread,
};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{bundle, step, target_dir};

#[derive(Clone, Copy)]
pub enum Profile {
    /// Unoptimised, which takes less than half the time to compile.
    Quick,
    Release,
}

pub fn server(sh: &Shell, profile: Profile) -> Result<PathBuf> {
    let (name, folder) = match profile {
        Profile::Quick => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let build = || cmd!(sh, "cargo build --locked --profile {name} -p app -p server -p stripe-stand-in").quiet();
    // `app` compiles on one core, and the wasm takes the other. Only the binary has to wait for both.
    thread::scope(|scope| {
        let bundling = scope.spawn(|| {
            let sh = Shell::new()?;
            // Two progress bars would garble each other.
            sh.set_var("CARGO_TERM_PROGRESS_WHEN", "never");
            bundle::build(&sh)
        });
        step("Building the libraries (several minutes, the first time)");
        build().arg("--lib").run()?;
        bundling.join().unwrap_or_else(|panic| resume_unwind(panic))
    })?;
    step("Building the server");
    build().run()?;
    Ok(target_dir().join(folder).join("zaseki"))
}

/// The one that ZASEKI names, or else a release build.
pub fn binary(sh: &Shell) -> Result<PathBuf> {
    std::env::var_os("ZASEKI").map_or_else(|| server(sh, Profile::Release), |ready| Ok(ready.into()))
}

/// A server from elsewhere has no stand-in beside it, so one is built.
pub fn stand_in_beside(zaseki: &Path) -> Result<PathBuf> {
    let mut stand_in = zaseki.with_file_name("stripe-stand-in");
    if !stand_in.exists() {
        let sh = Shell::new()?;
        cmd!(sh, "cargo build --locked --release --package stripe-stand-in").quiet().run()?;
        stand_in = target_dir().join("release/stripe-stand-in");
    }
    Ok(std::path::absolute(stand_in)?)
}
