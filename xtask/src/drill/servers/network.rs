//! A private loopback network, in which a drill can move a name and drop packets.

use std::{fs, path::PathBuf, process::Command, thread};

use anyhow::{Context, Result, anyhow};
use nix::{
    sched::{CloneFlags, unshare},
    unistd::Uid,
};

use super::output_of;
use crate::drill::ground::Ground;

pub const NEEDS: &str = "root, and ip and nft on PATH (Debian's iproute2 and nftables)";

pub struct Network {
    hosts: PathBuf,
}

impl Network {
    pub fn is_possible() -> bool {
        Uid::effective().is_root() && ["ip", "nft"].iter().all(|program| which::which(program).is_ok())
    }

    /// The namespaces belong to one thread and all that it starts, and end with them.
    pub fn within<T: Send>(ground: &Ground, drill: impl FnOnce(&Self) -> Result<T> + Send) -> Result<T> {
        let inside = || {
            unshare(CloneFlags::CLONE_NEWNET | CloneFlags::CLONE_NEWNS)
                .with_context(|| format!("this needs {NEEDS}"))?;
            let network = Self { hosts: ground.folder.join("hosts") };
            network.point("localhost", "127.0.0.1")?;
            // First, so that the machine keeps its own hosts file.
            output_of(Command::new("mount").args(["--make-rprivate", "/"]))?;
            output_of(Command::new("mount").arg("--bind").arg(&network.hosts).arg("/etc/hosts"))?;
            output_of(Command::new("ip").args(["link", "set", "lo", "up"]))?;
            drill(&network)
        };
        thread::scope(|scope| scope.spawn(inside).join()).map_err(|_| anyhow!("the drill panicked"))?
    }

    pub fn point(&self, name: &str, address: &str) -> Result<()> {
        Ok(fs::write(&self.hosts, format!("127.0.0.1 localhost\n{address} {name}\n"))?)
    }

    /// In both directions, so that not even a reset gets through.
    pub fn drop_packets(&self, address: &str, port: u16) -> Result<()> {
        let rules = format!(
            "add table ip drill; add chain ip drill cut {{ type filter hook input priority 0; }}; \
             add rule ip drill cut ip daddr {address} tcp dport {port} drop; \
             add rule ip drill cut ip saddr {address} tcp sport {port} drop"
        );
        output_of(Command::new("nft").arg(rules)).map(drop)
    }
}
