//! One process of the stack.

use std::{
    ffi::OsStr,
    fs::{self, File},
    net::{Ipv4Addr, TcpStream},
    path::PathBuf,
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use nix::{
    sys::signal::{Signal, killpg},
    unistd::{Pid, Uid, User},
};
use tokio::{
    process::{Child, Command},
    time::{Instant, sleep, timeout},
};

use super::{
    data_dir::DataDir,
    stopping::{PATIENCE, ask_to_stop},
};

pub struct Part {
    pub name: String,
    pub url: String,
    pub command: Command,
    pub readiness: Readiness,
    log: PathBuf,
    child: Option<Child>,
    pid: u32,
}

pub enum Readiness {
    AtOnce,
    Listening(u16),
    /// This command succeeds.
    Probe(Box<Command>),
}

impl Part {
    /// It runs in a folder of its own, and in a process group of its own, so that Ctrl-C reaches the
    /// supervisor alone and the parts are stopped in order.
    pub fn new(dir: &DataDir, name: &str, program: impl AsRef<OsStr>) -> Result<Self> {
        let log = File::options().create(true).append(true).open(dir.log(name))?;
        let mut command = Command::new(which::which(program)?);
        command.current_dir(dir.home(name)?).process_group(0).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        Ok(Self {
            name: name.to_owned(),
            url: String::new(),
            command,
            readiness: Readiness::AtOnce,
            log: dir.log(name),
            child: None,
            pid: 0,
        })
    }

    /// At a low priority, so that on a busy machine the requests that people are waiting for come first.
    pub fn in_background(dir: &DataDir, name: &str, program: impl AsRef<OsStr>) -> Result<Self> {
        let mut part = Self::new(dir, name, "nice")?;
        part.command.args(["-n", "10"]).arg(which::which(program)?);
        Ok(part)
    }

    pub fn pid(&self) -> u32 {
        self.pid
    }

    pub fn spawn(&mut self) -> Result<()> {
        let child = self.command.spawn().with_context(|| format!("cannot start {}", self.name))?;
        self.pid = child.id().context("it ended at once")?;
        self.child = Some(child);
        Ok(())
    }

    pub fn has_died(&mut self) -> bool {
        if self.child.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None))) {
            self.child = None;
            // nginx's workers outlive their master, and would keep its port.
            let _ = killpg(Pid::from_raw(self.pid.cast_signed()), Signal::SIGKILL);
        }
        self.child.is_none()
    }

    pub async fn ready(&mut self) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !self.has_died() && Instant::now() < deadline {
            let is_ready = match &mut self.readiness {
                Readiness::AtOnce => true,
                Readiness::Listening(port) => TcpStream::connect((Ipv4Addr::LOCALHOST, *port)).is_ok(),
                Readiness::Probe(probe) => probe.output().await?.status.success(),
            };
            if is_ready {
                return Ok(());
            }
            sleep(Duration::from_millis(50)).await;
        }
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        bail!(
            "{} did not start. The end of {}:\n{}",
            self.name,
            self.log.display(),
            lines[lines.len().saturating_sub(8)..].join("\n")
        )
    }

    pub async fn stop(mut self) {
        let Some(mut child) = self.child.take() else { return };
        ask_to_stop(self.pid);
        if timeout(PATIENCE / 4, child.wait()).await.is_err() {
            let _ = killpg(Pid::from_raw(self.pid.cast_signed()), Signal::SIGKILL);
            let _ = child.wait().await;
        }
    }
}

pub fn require_programs(programs: &[&str]) -> Result<()> {
    let missing: Vec<_> = programs.iter().copied().filter(|program| which::which(program).is_err()).collect();
    ensure!(
        missing.is_empty(),
        "not on PATH: {}. Start Zaseki with ./run, which installs PostgreSQL, Valkey, Mailpit and nginx, or install them and add them to PATH.",
        missing.join(", "),
    );
    Ok(())
}

/// Under root, the user that PostgreSQL and nginx's workers run as instead.
pub fn unprivileged_user() -> Result<Option<User>> {
    if !Uid::effective().is_root() {
        return Ok(None);
    }
    User::from_name("nobody")?
        .map(Some)
        .context("there is no user `nobody`. Create one, or run Zaseki as an ordinary user.")
}
