//! Finding or installing the browsers that the tests drive.

use anyhow::Result;
use nix::unistd::Uid;
use xshell::{Shell, cmd};

use crate::step;

struct Browser {
    /// The tests use these from PATH.
    programs: &'static [&'static str],
    debian: &'static [&'static str],
    /// Playwright's own build, for where Debian's cannot be installed. With neither, its test is skipped.
    playwright: Option<&'static str>,
}

const BROWSERS: [Browser; 3] = [
    Browser {
        programs: &["chromium"],
        debian: &["chromium", "fonts-noto-cjk", "fonts-liberation"],
        playwright: Some("chromium"),
    },
    Browser { programs: &["firefox-esr"], debian: &["firefox-esr"], playwright: Some("firefox") },
    Browser {
        programs: &["WebKitWebDriver", "xvfb-run"],
        debian: &["webkit2gtk-driver", "xvfb", "xauth"],
        playwright: None,
    },
];

pub fn install(sh: &Shell) -> Result<()> {
    let is_missing = |browser: &&Browser| browser.programs.iter().any(|program| which::which(program).is_err());
    let missing: Vec<_> = BROWSERS.iter().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    step("Installing browsers");
    if Uid::effective().is_root() && which::which("apt-get").is_ok() {
        let packages = missing.iter().flat_map(|browser| browser.debian);
        let _quiet = sh.push_env("DEBIAN_FRONTEND", "noninteractive");
        cmd!(sh, "apt-get update --quiet").run()?;
        cmd!(sh, "apt-get install --quiet --yes --no-install-recommends {packages...}").run()?;
    } else {
        for name in missing.iter().filter_map(|browser| browser.playwright) {
            cmd!(sh, "npm exec --prefix end2end -- playwright install {name}").run()?;
        }
    }
    Ok(())
}
