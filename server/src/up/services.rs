//! kv, cache, the mail catcher, the apps and the worker.

use std::{env::current_exe, process::Stdio};

use anyhow::Result;

use super::{
    data_dir::{DataDir, write_private},
    part::{Part, Readiness},
    ports,
};

pub type Environment = [(&'static str, String)];

/// Saved to disk, so that people stay signed in across a restart.
pub fn kv(dir: &DataDir) -> Result<Part> {
    valkey(dir, "kv", "appendonly yes\nmaxmemory-policy noeviction")
}

pub fn cache(dir: &DataDir) -> Result<Part> {
    valkey(dir, "cache", "maxmemory 256mb\nmaxmemory-policy allkeys-lfu")
}

fn valkey(dir: &DataDir, name: &str, settings: &str) -> Result<Part> {
    let (port, password) = (ports::free()?, &dir.secrets.kv_password);
    let config = dir.home(name)?.join("valkey.conf");
    write_private(&config, &format!("bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave \"\"\n{settings}\n"))?;

    let mut part = Part::new(dir, name, "valkey-server")?;
    part.command.arg(config);
    part.readiness = Readiness::Listening(port);
    part.url = format!("redis://default:{password}@127.0.0.1:{port}");
    Ok(part)
}

/// Also returns the catcher's SMTP URL.
pub fn mail(dir: &DataDir) -> Result<(Part, String)> {
    let (web, smtp) = (ports::free()?, ports::free()?);
    let mut part = Part::in_background(dir, "mail", "mailpit")?;
    part.command.args(["--database=mail.db", "--max=20000", "--disable-version-check", "--smtp-disable-rdns"]);
    part.command.args([format!("--listen=127.0.0.1:{web}"), format!("--smtp=127.0.0.1:{smtp}")]);
    part.readiness = Readiness::Listening(smtp);
    part.url = format!("http://127.0.0.1:{web}");
    Ok((part, format!("smtp://127.0.0.1:{smtp}")))
}

pub fn app(dir: &DataDir, number: u8, environment: &Environment) -> Result<Part> {
    let port = ports::free()?;
    let mut part = zaseki(Part::new(dir, &format!("app-{number}"), current_exe()?)?, "serve", environment);
    part.command.env("ZASEKI_LISTEN", format!("127.0.0.1:{port}"));
    part.readiness = Readiness::Listening(port);
    part.url = format!("http://127.0.0.1:{port}");
    Ok(part)
}

pub fn worker(dir: &DataDir, environment: &Environment) -> Result<Part> {
    Ok(zaseki(Part::in_background(dir, "worker", current_exe()?)?, "worker", environment))
}

fn zaseki(mut part: Part, command: &str, environment: &Environment) -> Part {
    part.command.env("PGAPPNAME", &part.name).env("ZASEKI_NAME", &part.name);
    // Standard output can carry the first admin's link, which must not reach a log.
    part.command.arg(command).envs(environment.iter().cloned()).stdout(Stdio::null());
    part
}
