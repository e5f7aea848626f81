//! A PostgreSQL of a drill's own, and psql.

use std::{
    fs::{self, File, Permissions},
    io::Write,
    os::unix::fs::{PermissionsExt, chown},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use super::{Process, certificates::Certificates, free_port, output_of, process::unprivileged_user};
use crate::{drill::ground::Ground, step, wait::until};

/// The working folder. Named so, it can be reached by a user who has no right to the folders above it.
pub const HERE: &str = "/proc/self/cwd";

/// As the runbook names it.
pub const STANDBY: &str = "zaseki_standby";

pub struct Postgres {
    pub url: String,
    pub port: u16,
    pub process: Process,
}

impl Postgres {
    /// Empty. With certificates, it refuses any connection without TLS.
    pub fn create(ground: &Ground, name: &str, tls: Option<&Certificates>) -> Result<Self> {
        let (home, password_file) = (ground.home(name)?, ground.folder.join("password"));
        fs::write(&password_file, &ground.password)?;
        fs::set_permissions(&password_file, Permissions::from_mode(0o600))?;
        hand_over(&home)?;
        hand_over(&password_file)?;
        let mut initdb = unprivileged(ground, "initdb")?;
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
    pub fn standby(&self, ground: &Ground, name: &str, address: &str, port: u16) -> Result<Self> {
        let home = ground.home(name)?;
        hand_over(&home)?;
        let mut copy = unprivileged(ground, "pg_basebackup")?;
        copy.current_dir(&home).args(["-D", HERE, "-d", &self.url]);
        output_of(copy.args(["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]))?;
        writeln!(File::options().append(true).open(home.join("postgresql.conf"))?, "cluster_name = '{STANDBY}'")?;
        Self::start_at(ground, name, address, port)
    }

    /// On the files that are in the folder of that name.
    pub fn start(ground: &Ground, name: &str, port: u16) -> Result<Self> {
        Ok(Self::start_at(ground, name, "127.0.0.1", port)?.known_as("localhost"))
    }

    /// Puts a host name in its URL.
    pub fn known_as(mut self, host: &str) -> Self {
        let (credentials, _) = self.url.split_once('@').unwrap_or_default();
        self.url = format!("{credentials}@{host}:{}/postgres", self.port);
        self
    }

    pub fn start_at(ground: &Ground, name: &str, address: &str, port: u16) -> Result<Self> {
        let mut postgres = unprivileged(ground, "postgres")?;
        postgres.args(["-D", HERE, "-h", address, "-k", "", "-p", &port.to_string()]);
        let process = Process::spawn(ground, name, &mut postgres)?;
        let url = format!("postgres://zaseki:{}@{address}:{port}/postgres", ground.password);
        until(&format!("{name} takes queries"), || psql(&url, "select").map(|_| true))?;
        Ok(Self { url, port, process })
    }
}

/// The folder of Debian 12's PostgreSQL 15, or else of conda-forge's 17, whose older ones lack ICU.
pub fn oldest() -> Result<PathBuf> {
    let debians = Path::new("/usr/lib/postgresql/15/bin");
    if debians.join("postgres").exists() {
        return Ok(debians.to_owned());
    }
    let tools = which::which("initdb")?;
    let home = tools.ancestors().nth(3).context("start this with ./run")?;
    let prefix = home.join("postgresql-17");
    if !prefix.join(".complete").exists() {
        step("Installing PostgreSQL 17");
        let mut create = Command::new(which::which("micromamba").unwrap_or_else(|_| home.join("micromamba")));
        create.args(["create", "--quiet", "--yes", "--channel=conda-forge", "postgresql=17"]);
        output_of(create.arg("--root-prefix").arg(home.join("mamba")).arg("--prefix").arg(&prefix))?;
        File::create(prefix.join(".complete"))?;
    }
    Ok(prefix.join("bin"))
}

/// A line for each row, with bars between the columns.
pub fn psql(url: &str, statements: &str) -> Result<String> {
    let mut psql = Command::new("psql");
    psql.args(["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", url, "--command", statements]);
    output_of(psql.env("PGCONNECT_TIMEOUT", "30"))
}

/// PostgreSQL refuses to run as root. `Command::uid` would give up root before entering the working
/// folder; setpriv does it after.
pub fn unprivileged(ground: &Ground, program: &str) -> Result<Command> {
    let program = ground.postgres.as_ref().map_or_else(|| which::which(program), |folder| Ok(folder.join(program)))?;
    let Some(user) = unprivileged_user()? else { return Ok(Command::new(program)) };
    let mut setpriv = Command::new("setpriv");
    setpriv.args([format!("--reuid={}", user.uid), format!("--regid={}", user.gid)]);
    setpriv.arg("--clear-groups").arg(program);
    Ok(setpriv)
}

pub fn hand_over(path: &Path) -> Result<()> {
    let Some(user) = unprivileged_user()? else { return Ok(()) };
    Ok(chown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?)
}
