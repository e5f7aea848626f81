//! A private Valkey, which ends with its test.

use std::{
    net::{Ipv4Addr, TcpListener},
    process::{Child, Command, Stdio},
    time::Duration,
};

use fred::prelude::{Client, ClientLike, Config, ServerConfig};

pub struct Valkey {
    process: Child,
    pub client: Client,
}

impl Valkey {
    pub async fn start() -> Self {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
        let process = Command::new("valkey-server")
            .args(["--bind", "127.0.0.1", "--save", "", "--port", &port.to_string()])
            .stdout(Stdio::null())
            .spawn()
            .expect("valkey-server is on PATH");
        let server = ServerConfig::new_centralized("127.0.0.1", port);
        let client = Client::new(Config { server, ..Config::default() }, None, None, None);
        let valkey = Self { process, client };
        until(async || std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()).await;
        valkey.client.init().await.unwrap();
        valkey
    }

    pub async fn flush(&self) {
        self.client.flushall::<()>(false).await.unwrap();
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Drop for Valkey {
    fn drop(&mut self) {
        self.kill();
    }
}

pub async fn until(mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..6_000 {
        if holds().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("it never came about");
}
