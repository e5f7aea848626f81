//! A server's process, its port, and running a tool to its end.

use std::{
    net::{Ipv4Addr, TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use anyhow::{Context, Result, ensure};
use nix::unistd::{Pid, Uid, User};
use uuid::Uuid;

use crate::{drill::ground::Ground, signals::crash, wait::until};

/// Crashes when it is dropped: nothing of it is wanted afterwards.
pub struct Process {
    name: String,
    child: Child,
}

impl Process {
    /// In the folder and with the log of that name.
    pub fn spawn(ground: &Ground, name: &str, command: &mut Command) -> Result<Self> {
        command.current_dir(ground.home(name)?).stdin(Stdio::null()).stdout(Stdio::null()).stderr(ground.log(name)?);
        let child = command.spawn().with_context(|| format!("cannot start {name}"))?;
        Ok(Self { name: name.to_owned(), child })
    }

    pub fn listening(mut self, port: u16) -> Result<Self> {
        self.wait_at(Ipv4Addr::LOCALHOST, port)?;
        Ok(self)
    }

    pub fn wait_at(&mut self, address: Ipv4Addr, port: u16) -> Result<()> {
        until(&format!("{} listens", self.name), || {
            Ok(self.has_ended() || TcpStream::connect((address, port)).is_ok())
        })?;
        ensure!(!self.has_ended(), "{} did not start", self.name);
        Ok(())
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().cast_signed())
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended() {
            let _ = crash(self.pid());
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Below the ports that `zaseki up` and outgoing connections take, so that it stays free.
pub fn free_port() -> Result<u16> {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| AtomicU16::new(10_000 + Uuid::new_v4().as_fields().1 % 9_000));
    let mut candidates = (0..1_000).map(|_| NEXT.fetch_add(1, Ordering::Relaxed));
    candidates.find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok()).context("there is no free port")
}

/// What the command printed. If it fails, the error holds all that it said.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{program} failed: {stdout}{}", stderr.trim());
    Ok(stdout.trim().to_owned())
}

/// Under root, the user that PostgreSQL and nginx's workers run as instead.
pub fn unprivileged_user() -> Result<Option<User>> {
    let nobody = || User::from_name("nobody")?.context("there is no user `nobody`");
    Uid::effective().is_root().then(nobody).transpose()
}
