//! A private network, in which a drill can move a name, drop packets, and set up hosts and cut them apart.

use std::{
    fs::{self, File},
    net::Ipv4Addr,
    os::fd::AsRawFd,
    path::PathBuf,
    process::Command,
    thread,
};

use anyhow::{Context, Result, anyhow};
use nix::{
    sched::{CloneFlags, setns, unshare},
    unistd::Uid,
};

use super::output_of;
use crate::drill::ground::Ground;

pub const NEEDS: &str = "root, and ip and nft on PATH (Debian's iproute2 and nftables)";

pub struct Network {
    hosts: PathBuf,
}

/// Where servers run: a namespace of its own behind the network's router, or some of this machine's loopback addresses.
pub struct Host {
    pub name: String,
    number: u8,
    namespace: Option<File>,
}

impl Host {
    pub fn on_loopback(name: &str, number: u8) -> Self {
        Self { name: name.to_owned(), number, namespace: None }
    }

    /// It has three, from 1.
    pub fn address(&self, which: u8) -> Ipv4Addr {
        Ipv4Addr::new(if self.namespace.is_some() { 10 } else { 127 }, 77, self.number, which)
    }

    /// The one at which a client outside reaches it.
    pub fn front(&self) -> Ipv4Addr {
        if self.namespace.is_some() { self.address(1) } else { Ipv4Addr::LOCALHOST }
    }

    /// Whatever `work` starts or connects to is on this host.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        in_own_thread(|| {
            self.namespace.iter().try_for_each(|namespace| setns(namespace, CloneFlags::CLONE_NEWNET))?;
            work()
        })
    }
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
            ip("link set lo up")?;
            fs::write("/proc/sys/net/ipv4/ip_forward", "1")?;
            nft("add table ip router; add set ip router cuts { type ifname . ifname; }; \
                 add chain ip router forward { type filter hook forward priority 0; }; \
                 add rule ip router forward iifname . oifname @cuts drop")?;
            drill(&network)
        };
        in_own_thread(inside)
    }

    /// The drill itself stays on the router, so it reaches every host whatever is cut.
    pub fn add_host(&self, name: &str, number: u8) -> Result<Host> {
        let namespace = in_own_thread(|| {
            unshare(CloneFlags::CLONE_NEWNET)?;
            Ok(File::open("/proc/thread-self/ns/net")?)
        })?;
        let path = format!("/proc/{}/fd/{}", std::process::id(), namespace.as_raw_fd());
        let host = Host { name: name.to_owned(), number, namespace: Some(namespace) };
        let router = host.address(254);
        ip(&format!("link add name {name} up type veth peer name eth0 netns {path}"))?;
        ip(&format!("address add {router}/24 dev {name}"))?;
        host.run(|| {
            (1..=3).try_for_each(|which| ip(&format!("address add {}/24 dev eth0", host.address(which))))?;
            ["link set lo up", "link set eth0 up", &format!("route add default via {router}")]
                .into_iter()
                .try_for_each(ip)
        })?;
        Ok(host)
    }

    /// In that direction only. Packets vanish without a word.
    pub fn cut(&self, from: &Host, to: &Host) -> Result<()> {
        nft(&format!(r#"add element ip router cuts {{ "{}" . "{}" }}"#, from.name, to.name))
    }

    /// Makes what goes to the host queue behind a narrow pipe, for up to half a second.
    pub fn delay(&self, to: &Host) -> Result<()> {
        run("tc", &format!("qdisc replace dev {} root tbf rate 400kbit burst 8k latency 500ms", to.name))
    }

    pub fn hurry(&self, to: &Host) -> Result<()> {
        run("tc", &format!("qdisc replace dev {} root noqueue", to.name))
    }

    /// Sends whatever is for that address to the host, as moving a virtual IP does.
    pub fn route(&self, address: Ipv4Addr, to: &Host) -> Result<()> {
        to.run(|| ip(&format!("address replace {address}/32 dev lo")))?;
        ip(&format!("route replace {address}/32 via {}", to.address(1)))
    }

    pub fn heal(&self) -> Result<()> {
        nft("flush set ip router cuts")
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
        nft(&rules)
    }
}

fn in_own_thread<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| scope.spawn(work).join()).map_err(|_| anyhow!("the drill panicked"))?
}

fn ip(arguments: &str) -> Result<()> {
    run("ip", arguments)
}

fn run(program: &str, arguments: &str) -> Result<()> {
    output_of(Command::new(program).args(arguments.split(' '))).map(drop)
}

fn nft(commands: &str) -> Result<()> {
    output_of(Command::new("nft").arg(commands)).map(drop)
}
