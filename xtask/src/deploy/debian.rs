//! Tools that conda-forge lacks. Debian's are unpacked and not installed, which would start their services.

use std::{env::consts::ARCH, path::PathBuf};

use anyhow::Result;
use nix::unistd::Uid;
use xshell::{Cmd, Shell, cmd};

use crate::target_dir;

pub fn promtool(sh: &Shell) -> Result<Option<PathBuf>> {
    find_or_unpack(sh, "promtool", "usr/bin", || {
        // It has had a package of its own since Debian 13.
        let is_apart = cmd!(sh, "apt-cache policy promtool").read()?.contains("Packages");
        Ok(vec![if is_apart { "promtool" } else { "prometheus" }])
    })
}

pub fn logrotate(sh: &Shell) -> Result<Option<Cmd<'_>>> {
    let program = find_or_unpack(sh, "logrotate", "usr/sbin", || Ok(vec!["logrotate", "libpopt0"]))?;
    let libraries = target_dir().join(format!("logrotate/usr/lib/{ARCH}-linux-gnu"));
    Ok(program.map(|program| sh.cmd(program).env("LD_LIBRARY_PATH", libraries)))
}

pub fn varnishd(sh: &Shell) -> Result<Option<PathBuf>> {
    let packages = vec!["varnish", "libvarnishapi3", "libjemalloc2", "libpcre2-8-0"];
    let program = find_or_unpack(sh, "varnishd", "usr/sbin", || Ok(packages))?;
    let folder = sh.current_dir().join(target_dir()).join("varnishd");
    if let Some(unpacked) = program.as_ref().filter(|program| program.starts_with(&folder)) {
        cmd!(sh, "patchelf --force-rpath --set-rpath {folder}/usr/lib/{ARCH}-linux-gnu {unpacked}").run()?;
    }
    Ok(program)
}

fn find_or_unpack(
    sh: &Shell,
    program: &str,
    within: &str,
    packages: impl FnOnce() -> Result<Vec<&'static str>>,
) -> Result<Option<PathBuf>> {
    let folder = sh.create_dir(target_dir().join(program))?;
    let unpacked = folder.join(within).join(program);
    let found = which::which(program).or_else(|_| which::which(&unpacked)).ok();
    if found.is_some() || !Uid::effective().is_root() || which::which("apt-get").is_err() {
        return Ok(found);
    }
    let downloads = sh.create_temp_dir()?;
    let _inside = sh.push_dir(downloads.path());
    cmd!(sh, "apt-get update --quiet").read()?;
    cmd!(sh, "apt-get download --quiet").args(packages()?).read()?;
    for package in sh.read_dir(".")? {
        cmd!(sh, "dpkg --extract {package} {folder}").run()?;
    }
    Ok(Some(unpacked))
}
