//! Finding ports on loopback.

use std::{
    net::{Ipv4Addr, TcpListener},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use anyhow::{Context, Result};

/// Below the range that the kernel lends to outgoing connections, so that a part which restarts
/// finds its port still free.
static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| AtomicU16::new(rand::random_range(20_000..31_000)));

pub fn free() -> Result<u16> {
    let mut candidates = (0..1_000).map(|_| NEXT.fetch_add(1, Ordering::Relaxed));
    candidates.find(|&port| require_free(port).is_ok()).context("there is no free port on 127.0.0.1")
}

pub fn require_free(port: u16) -> Result<()> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map(drop)
        .with_context(|| format!("cannot use port {port}. Stop the program that has it, or choose another with --port"))
}
