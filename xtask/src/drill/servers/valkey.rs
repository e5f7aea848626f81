//! A Valkey of a drill's own, and valkey-cli.

use std::{fs, process::Command};

use anyhow::Result;

use super::{Process, free_port, output_of};
use crate::drill::ground::Ground;

pub struct Valkey {
    pub url: String,
    pub port: u16,
    pub process: Process,
}

impl Valkey {
    /// `settings` are lines of valkey.conf.
    pub fn start(ground: &Ground, name: &str, settings: &str) -> Result<Self> {
        Self::launch(ground, name, free_port()?, "valkey-server", &format!("save \"\"\n{settings}"))
    }

    /// `settings` come last, so they may replace the plain port.
    pub fn launch(ground: &Ground, name: &str, port: u16, program: &str, settings: &str) -> Result<Self> {
        let (config, password) = (ground.home(name)?.join("valkey.conf"), &ground.password);
        let common = format!("bind 127.0.0.1\nport {port}\nrequirepass {password}\nlogfile ../logs/{name}.log");
        fs::write(&config, format!("{common}\n{settings}\n"))?;
        let process = Process::spawn(ground, name, Command::new(program).arg(config))?.listening(port)?;
        Ok(Self { url: format!("redis://default:{password}@127.0.0.1:{port}"), port, process })
    }
}

pub fn cli(url: &str, arguments: &[&str]) -> Result<String> {
    output_of(Command::new("valkey-cli").args(["-e", "--no-auth-warning", "-u", url]).args(arguments))
}

/// Leaves it as a new server is: with no key and no script.
pub fn wipe(url: &str) -> Result<()> {
    cli(url, &["flushall"])?;
    cli(url, &["script", "flush"]).map(drop)
}
