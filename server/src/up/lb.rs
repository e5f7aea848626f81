//! lb: nginx in front of the apps.

use std::{fs, os::unix::fs::chown};

use anyhow::{Context, Result};
use nix::unistd::Group;

use super::{
    data_dir::DataDir,
    part::{Part, Readiness, unprivileged_user},
};

/// How lb's own pages begin. They must stand alone, since no app may be there to serve the CSS.
const PAGE: &str = "<!doctype html><html lang=en><meta name=viewport content=width=device-width>\
    <style>body{max-width:30rem;margin:25vh auto;padding:1rem;background:#f8f4ec;color:#1f1a17;\
    font:1.1rem/1.5 system-ui;text-align:center}h1{color:#9e1b32;font-family:Georgia,serif}</style>";

pub fn part(dir: &DataDir, port: u16, apps: &[Part]) -> Result<Part> {
    let home = dir.home("lb")?;
    let mut user_line = String::new();
    if let Some(user) = unprivileged_user()? {
        let group = Group::from_gid(user.gid)?.context("the user `nobody` has no group")?;
        user_line = format!("user {} {};", user.name, group.name);
        // The workers may pass through to their temporary folders, but not change the configuration.
        chown(&home, None, Some(user.gid.as_raw()))?;
        fs::set_permissions(&home, std::os::unix::fs::PermissionsExt::from_mode(0o710))?;
    }
    let servers = apps.iter().map(|app| format!("server {} max_fails=0;", app.url.trim_start_matches("http://")));
    let config = include_str!("nginx.conf")
        .replace("@USER@", &user_line)
        .replace("@PAGE@", PAGE)
        .replace("@PORT@", &port.to_string())
        .replace("@APPS@", &servers.collect::<Vec<_>>().join("\n        "));
    fs::write(home.join("nginx.conf"), config)?;

    let mut part = Part::new(dir, "lb", "nginx")?;
    // A relative prefix, because the workers may have no right to the folders above this one.
    part.command.args(["-p", "./", "-c", "nginx.conf", "-e", "stderr"]);
    part.readiness = Readiness::Listening(port);
    part.url = format!("http://127.0.0.1:{port}");
    Ok(part)
}
