//! Killing and freezing processes, and the parts of a stack.

use std::fs;

use anyhow::Result;
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::{stack::Stack, wait::until};

/// A process that holds its connections open and answers nothing, until this is dropped.
pub struct Frozen(Pid);

pub fn freeze(pid: Pid) -> Result<Frozen> {
    kill(pid, Signal::SIGSTOP)?;
    Ok(Frozen(pid))
}

impl Drop for Frozen {
    fn drop(&mut self) {
        let _ = kill(self.0, Signal::SIGCONT);
    }
}

/// `kill -9` for a process and its children, as a power cut would have it.
pub fn crash(pid: Pid) -> Result<()> {
    // First, so that it starts no child after they are listed.
    let _frozen = freeze(pid)?;
    for child in children_of(pid)? {
        let _ = kill(child, Signal::SIGKILL);
    }
    Ok(kill(pid, Signal::SIGKILL)?)
}

pub fn children_of(pid: Pid) -> Result<Vec<Pid>> {
    let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"))?;
    children.split_whitespace().map(|child| Ok(Pid::from_raw(child.parse()?))).collect()
}

/// Crashes a part, and holds back the supervisor that would restart it until the result is dropped.
pub fn take_down(stack: &Stack, part: &str) -> Result<Frozen> {
    let supervisor = freeze(stack.supervisor()?)?;
    crash(stack.pid_of(part)?)?;
    Ok(supervisor)
}

/// Sends a part a signal that ends it, and waits until the supervisor has started another.
pub fn replace(stack: &Stack, part: &str, signal: Signal) -> Result<()> {
    let old = stack.pid_of(part)?;
    kill(old, signal)?;
    until(&format!("{part} has been restarted"), || Ok(stack.pid_of(part)? != old))
}
