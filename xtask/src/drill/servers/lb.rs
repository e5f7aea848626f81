//! An nginx of a drill's own, configured as `zaseki up` configures lb.

use std::{
    fs::{self, Permissions},
    net::SocketAddrV4,
    os::unix::fs::PermissionsExt,
    process::Command,
};

use anyhow::{Context, Result};
use nix::unistd::Group;

use super::{Process, process::unprivileged_user};
use crate::drill::ground::Ground;

const TEMPLATE: &str = include_str!("../../../../server/src/up/nginx.conf");

pub fn start(ground: &Ground, name: &str, at: SocketAddrV4, apps: &[SocketAddrV4]) -> Result<Process> {
    let (home, mut user_line) = (ground.home(name)?, String::new());
    if let Some(user) = unprivileged_user()? {
        let group = Group::from_gid(user.gid)?.context("the user `nobody` has no group")?;
        user_line = format!("user {} {};", user.name, group.name);
        // The workers pass through to their temporary folders.
        fs::set_permissions(&home, Permissions::from_mode(0o711))?;
    }
    let apps: String = apps.iter().map(|app| format!("server {app} max_fails=0;\n")).collect();
    fs::write(home.join("apps.conf"), apps)?;
    let config = TEMPLATE
        .replace("@USER@", &user_line)
        .replace("127.0.0.1:@PORT@", &at.to_string())
        .replace("@APPS@", "include apps.conf;");
    fs::write(home.join("nginx.conf"), config)?;

    let mut nginx = Command::new("nginx");
    let mut lb = Process::spawn(ground, name, nginx.args(["-p", "./", "-c", "nginx.conf", "-e", "stderr"]))?;
    lb.wait_at(*at.ip(), at.port())?;
    Ok(lb)
}
