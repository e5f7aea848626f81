//! A private Valkey, to serve as kv or as cache, and ways for it to fail.

use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::mpsc,
    thread,
};

use nix::sys::signal::Signal;

use crate::process::{Process, free_port, program, until};

pub struct Valkey {
    server: Option<Process>,
    port: u16,
}

impl Valkey {
    pub async fn start() -> Self {
        let mut valkey = Self { server: None, port: free_port() };
        valkey.restart().await;
        valkey
    }

    /// After `kill`. It comes back empty.
    pub async fn restart(&mut self) {
        let mut valkey = program("valkey-server");
        valkey.args(["--bind", "127.0.0.1", "--save", "", "--port", &self.port.to_string()]);
        self.server = Some(Process::listening(&mut valkey, self.port).await);
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn kill(&mut self) {
        self.server = None;
    }

    pub fn signal(&self, signal: Signal) {
        self.server.as_ref().unwrap().signal(signal);
    }

    pub fn flush(&self) {
        assert_eq!(self.ask("FLUSHALL"), "+OK");
    }

    /// It keeps its connections, and refuses their writes with READONLY.
    pub fn become_replica_of(&self, primary: &Self) {
        assert_eq!(self.ask(&format!("REPLICAOF 127.0.0.1 {}", primary.port)), "+OK");
    }

    /// The reply, as it is on the wire.
    pub fn ask(&self, command: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(format!("{command}\r\nQUIT\r\n").as_bytes()).unwrap();
        io::read_to_string(stream).unwrap().strip_suffix("\r\n+OK\r\n").unwrap().to_owned()
    }

    /// How often it has run a command, named in lower case.
    pub fn calls(&self, command: &str) -> u64 {
        let statistics = self.ask("INFO commandstats");
        let line = statistics.split_once(&format!("cmdstat_{command}:calls="));
        line.map_or(0, |(_, rest)| rest.split(',').next().unwrap().parse().unwrap())
    }

    pub async fn until_it_holds(&self, key: &str, words: &str) {
        until(&format!("{key} holds {words}"), async || self.ask(&format!("GET {key}")).contains(words).then_some(()))
            .await;
    }

    /// Another way in, for one client.
    pub fn slow_lane(&self) -> SlowLane {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let url = format!("redis://{}", listener.local_addr().unwrap());
        let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let ((hold, held), (gate, opened)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || -> io::Result<()> {
            let (mut client, _) = listener.accept()?;
            let mut back = (server.try_clone()?, client.try_clone()?);
            thread::spawn(move || io::copy(&mut back.0, &mut back.1));
            let mut buffer = [0; 4096];
            while let length @ 1.. = client.read(&mut buffer)? {
                if buffer[..length].windows(4).any(|word| word == b"EVAL") {
                    let _ = (hold.send(()), opened.recv());
                }
                server.write_all(&buffer[..length])?;
            }
            Ok(())
        });
        SlowLane { url, held, _gate: gate }
    }
}

/// Holds its client's first write back until it is dropped.
pub struct SlowLane {
    pub url: String,
    held: mpsc::Receiver<()>,
    _gate: mpsc::Sender<()>,
}

impl SlowLane {
    pub async fn until_a_write_is_held(&self) {
        until("a write is held", async || self.held.try_recv().ok()).await;
    }
}
