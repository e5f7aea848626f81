//! Building the wasm bundle, which the server's build then embeds.
//!
//! wasm-bindgen is used as a library, so that Cargo.lock keeps it in step with the code it binds.

use std::{fs, path::Path};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::{step, target_dir};

/// Where `server/build.rs` looks for it.
const BUNDLE: &str = "target/site/pkg";

pub fn build(sh: &Shell) -> Result<()> {
    step("Building the wasm bundle");
    let packages = ["frontend", "scanner", "editor"].map(|package| format!("--package={package}"));
    // It gives way to the server's build, which is the longer.
    cmd!(sh, "nice cargo build --locked {packages...} --target wasm32-unknown-unknown --profile wasm").quiet().run()?;
    bind(sh, "frontend", "zaseki")?;
    bind(sh, "editor", "editor")?;
    bind(sh, "scanner", "scanner")
}

/// Makes `name.js` and `name.wasm` of a compiled package.
fn bind(sh: &Shell, package: &str, name: &str) -> Result<()> {
    let compiled = target_dir().join(format!("wasm32-unknown-unknown/wasm/{package}.wasm"));
    let [script, wasm] = ["js", "wasm"].map(|kind| Path::new(BUNDLE).join(name).with_extension(kind));
    let changed_at = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    // Writing it again would make cargo rebuild the server.
    if changed_at(&script) > changed_at(&compiled) {
        return Ok(());
    }

    let bound = sh.create_temp_dir()?;
    Bindgen::new().input_path(&compiled).out_name(name).web(true)?.typescript(false).generate(bound.path())?;
    let unoptimised = bound.path().join(format!("{name}_bg.wasm"));
    let features = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue", "sign-ext"]
        .map(|feature| format!("--enable-{feature}"));
    sh.create_dir(BUNDLE)?;
    cmd!(sh, "wasm-opt -Oz {features...} {unoptimised} -o {wasm}").quiet().run()?;
    Ok(sh.write_file(script, sh.read_file(bound.path().join(format!("{name}.js")))?)?)
}
