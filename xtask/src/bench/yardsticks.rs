//! What the machine can do with nothing of ours in the way.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    process::{Child, Command},
};

use anyhow::{Context, Result};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use xshell::{TempDir, cmd};

use super::{Bench, site::Site, wrk::SECONDS};
use crate::{visitor::Visitor, wait::until};

/// On the site's own server, and so with the same settings.
pub fn prepare_bookings(site: &Site) -> Result<()> {
    site.sql(include_str!("yardstick_schema.sql")).map(drop)
}

/// Bare bookings a second: one prepared statement each, from 16 clients.
pub fn bookings(bench: &Bench, site: &Site) -> Result<f64> {
    let (database, seconds) = (site.stack.url_of("database"), SECONDS.to_string());
    let script = "xtask/src/bench/yardstick_booking.sql";
    let pgbench =
        cmd!(bench.sh, "pgbench --no-vacuum --protocol prepared -c 16 -j 2 -T {seconds} -f {script} {database}");
    let output = pgbench.env("PGOPTIONS", "-c search_path=yardstick").quiet().read()?;
    let rate = output.split_once("tps = ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    rate.context(output)
}

/// One nginx worker. It serves `/page` from a file, and redirects anything else.
pub struct Nginx {
    pub url: String,
    process: Child,
    _home: TempDir,
}

impl Nginx {
    pub fn start(bench: &Bench, page: &str) -> Result<Self> {
        let (home, port) = (bench.sh.create_temp_dir()?, TcpListener::bind("127.0.0.1:0")?.local_addr()?.port());
        // Under root, the worker is another user.
        fs::set_permissions(home.path(), fs::Permissions::from_mode(0o755))?;
        fs::write(home.path().join("page"), page)?;
        let user = if nix::unistd::Uid::effective().is_root() { "user nobody nogroup;" } else { "" };
        let folders = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let config = format!(
            "daemon off; {user} worker_processes 1; pid nginx.pid; error_log stderr; events {{}}
             http {{ access_log off; sendfile on; keepalive_requests 100000000; {folders}
                     server {{ listen 127.0.0.1:{port}; location = /page {{ root .; }}
                               location / {{ return 302 https://example.com/tour; }} }} }}"
        );
        fs::write(home.path().join("nginx.conf"), config)?;
        let process = Command::new("nginx")
            .args(["-p", "./", "-c", "nginx.conf", "-e", "stderr"])
            .current_dir(home.path())
            .spawn()?;
        let nginx = Self { url: format!("http://127.0.0.1:{port}"), process, _home: home };
        until("nginx serves", || Ok(Visitor::new(&nginx.url).get("/page")?.status == 200))?;
        Ok(nginx)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGTERM);
        let _ = self.process.wait();
    }
}
