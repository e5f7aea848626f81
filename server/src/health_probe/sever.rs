//! Breaking this process's connections to a database server that has gone.
//!
//! A machine that vanishes closes nothing. sqlx sets no keepalive, gives no access to its sockets, and
//! pings each connection that comes back with no time limit, so its pool would stay full of dead
//! connections until the kernel gave up on them, a quarter of an hour later.

use std::{fs, io, os::fd::RawFd};

use nix::sys::socket::{Shutdown, SockaddrStorage, getpeername, shutdown};

/// Whatever waits on one of them gets an error at once. Their owners still close them.
pub fn connections_to(port: u16) -> io::Result<()> {
    for entry in fs::read_dir("/proc/self/fd")? {
        let descriptor = entry?.file_name().to_str().and_then(|name| name.parse().ok());
        if let Some(socket) = descriptor.filter(|&descriptor| peer_port(descriptor) == Some(port)) {
            let _ = shutdown(socket, Shutdown::Both);
        }
    }
    Ok(())
}

fn peer_port(descriptor: RawFd) -> Option<u16> {
    let peer: SockaddrStorage = getpeername(descriptor).ok()?;
    peer.as_sockaddr_in().map(|peer| peer.port()).or_else(|| peer.as_sockaddr_in6().map(|peer| peer.port()))
}
