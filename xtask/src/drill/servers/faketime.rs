//! A wrong clock for one process, by libfaketime.

use std::{env::consts::ARCH, path::Path};

use anyhow::{Result, ensure};

/// The environment for it. `setting` gives the offset, or a file that holds it.
pub fn with(setting: &'static str, value: &str) -> Result<Vec<(&'static str, String)>> {
    let library = format!("/usr/lib/{ARCH}-linux-gnu/faketime/libfaketimeMT.so.1");
    ensure!(Path::new(&library).exists(), "this needs Debian's faketime");
    let settings = [
        ("LD_PRELOAD", library.as_str()),
        (setting, value),
        ("FAKETIME_CACHE_DURATION", "1"),
        // Setting a real clock leaves the monotonic one alone too.
        ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
        ("FAKETIME_FORCE_MONOTONIC_FIX", "0"),
    ];
    Ok(settings.map(|(name, value)| (name, value.to_owned())).into())
}
