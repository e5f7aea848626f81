//! A PostgreSQL of a drill's own, and psql.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, chown},
    path::Path,
    process::Command,
};

use anyhow::Result;

use super::{Process, certificates::Certificates, free_port, output_of, process::unprivileged_user};
use crate::{drill::ground::Ground, wait::until};

/// The working folder. Named so, it can be reached by a user who has no right to the folders above it.
const HERE: &str = "/proc/self/cwd";

pub struct Postgres {
    pub url: String,
    pub port: u16,
    _process: Process,
}

impl Postgres {
    /// Empty. With certificates, it refuses any connection without TLS.
    pub fn create(ground: &Ground, name: &str, tls: Option<&Certificates>) -> Result<Self> {
        let (home, password_file) = (ground.home(name)?, ground.folder.join("password"));
        fs::write(&password_file, &ground.password)?;
        hand_over(&home)?;
        hand_over(&password_file)?;
        let mut initdb = unprivileged("initdb")?;
        initdb.current_dir(&home).stdin(File::open(password_file)?).args([
            "-D",
            HERE,
            "--no-sync",
            "--username=zaseki",
        ]);
        output_of(initdb.args(["--pwfile=/dev/stdin", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C.UTF-8"]))?;

        if let Some(Certificates { certificate, key, .. }) = tls {
            for (source, copy) in [(certificate, home.join("server.crt")), (key, home.join("server.key"))] {
                fs::copy(source, &copy)?;
                fs::set_permissions(&copy, Permissions::from_mode(0o600))?;
                hand_over(&copy)?;
            }
            fs::write(home.join("postgresql.auto.conf"), "ssl = on\n")?;
            fs::write(home.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n")?;
        }
        Self::start(ground, name, free_port()?)
    }

    /// A copy that follows this one by streaming replication.
    pub fn standby(&self, ground: &Ground, name: &str) -> Result<Self> {
        let home = ground.home(name)?;
        hand_over(&home)?;
        let mut copy = unprivileged("pg_basebackup")?;
        copy.current_dir(home).args(["-D", HERE, "-d", &self.url]);
        output_of(copy.args(["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]))?;
        Self::start(ground, name, free_port()?)
    }

    /// On the files that are in the folder of that name.
    pub fn start(ground: &Ground, name: &str, port: u16) -> Result<Self> {
        let mut postgres = unprivileged("postgres")?;
        postgres.args(["-D", HERE, "-h", "127.0.0.1", "-k", "", "-p", &port.to_string()]);
        let _process = Process::spawn(ground, name, &mut postgres)?.listening(port)?;
        let url = format!("postgres://zaseki:{}@localhost:{port}/postgres", ground.password);
        until(&format!("{name} takes queries"), || psql(&url, "select").map(|_| true))?;
        Ok(Self { url, port, _process })
    }
}

/// A line for each row, with bars between the columns.
pub fn psql(url: &str, statements: &str) -> Result<String> {
    let mut psql = Command::new("psql");
    psql.args(["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", url, "--command", statements]);
    output_of(psql.env("PGCONNECT_TIMEOUT", "30"))
}

/// PostgreSQL refuses to run as root. `Command::uid` would give up root before entering the working
/// folder; setpriv does it after.
fn unprivileged(program: &str) -> Result<Command> {
    let Some(user) = unprivileged_user()? else { return Ok(Command::new(program)) };
    let mut setpriv = Command::new("setpriv");
    setpriv.args([format!("--reuid={}", user.uid), format!("--regid={}", user.gid)]);
    setpriv.arg("--clear-groups").arg(which::which(program)?);
    Ok(setpriv)
}

fn hand_over(path: &Path) -> Result<()> {
    let Some(user) = unprivileged_user()? else { return Ok(()) };
    Ok(chown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?)
}
