//! Finding or installing a Chromium for Playwright.

use anyhow::Result;
use nix::unistd::Uid;
use xshell::{Shell, cmd};

use crate::step;

/// Playwright's configuration uses a chromium on PATH, and else Playwright's own.
pub fn install(sh: &Shell) -> Result<()> {
    if which::which("chromium").is_ok() {
        return Ok(());
    }
    step("Installing Chromium");
    if Uid::effective().is_root() && which::which("apt-get").is_ok() {
        let _quiet = sh.push_env("DEBIAN_FRONTEND", "noninteractive");
        cmd!(sh, "apt-get update --quiet").run()?;
        cmd!(sh, "apt-get install --quiet --yes --no-install-recommends chromium fonts-noto-cjk fonts-liberation")
            .run()?;
    } else {
        cmd!(sh, "npm exec --prefix end2end -- playwright install chromium").run()?;
    }
    Ok(())
}
