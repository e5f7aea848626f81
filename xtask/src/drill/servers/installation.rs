//! Three apps, the worker and lb, on servers that a drill has arranged. Nothing restarts any of them.

use std::{
    net::{Ipv4Addr, SocketAddrV4},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use super::{Process, free_port, lb, mailpit::Mailpit, postgres::Postgres};
use crate::{
    drill::{ground::Ground, report::Outcome, sale::Sale, site::Site},
    stack::RATE_SCALE,
};

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub database_url: &'a str,
    pub redis_url: &'a str,
    pub smtp_url: &'a str,
    /// The only certificate authority to believe.
    pub authority: Option<&'a Path>,
    /// Of each app's pool, if not the default.
    pub connections: Option<u32>,
}

pub struct Installation {
    pub took_to_start: Duration,
    site: Site,
    parts: Vec<Process>,
    /// Unless the drill keeps them itself.
    _servers: Option<(Postgres, Mailpit)>,
}

impl<'a> Settings<'a> {
    pub fn plain(database: &'a Postgres, redis_url: &'a str, mail: &'a Mailpit) -> Self {
        Self { database_url: &database.url, redis_url, smtp_url: &mail.smtp_url, authority: None, connections: None }
    }

    /// With these settings and no others.
    pub fn command(self, ground: &Ground, subcommand: &str) -> Command {
        let mut zaseki = Command::new(&ground.zaseki);
        zaseki.arg(subcommand).env_clear().envs(self.authority.map(|file| ("SSL_CERT_FILE", file))).envs([
            ("DATABASE_URL", self.database_url),
            ("REDIS_URL", self.redis_url),
            ("SMTP_URL", self.smtp_url),
            ("ZASEKI_TRUSTED_PROXIES", "127.0.0.1"),
            ("ZASEKI_RATE_SCALE", RATE_SCALE),
        ]);
        zaseki.envs(self.connections.map(|count| ("ZASEKI_DATABASE_CONNECTIONS", count.to_string())));
        zaseki
    }
}

impl Installation {
    /// With a plain, empty database and a mail catcher of its own.
    pub fn with_kv(ground: &Ground, redis_url: &str, authority: Option<&Path>) -> Result<Self> {
        let (database, mail) = (Postgres::create(ground, "database", None)?, Mailpit::start(ground, None)?);
        let settings = Settings { authority, ..Settings::plain(&database, redis_url, &mail) };
        let installation = Self::start(ground, settings, &database, &mail)?;
        Ok(Self { _servers: Some((database, mail)), ..installation })
    }

    /// The apps and the worker all start at once.
    pub fn start(ground: &Ground, settings: Settings, database: &Postgres, mail: &Mailpit) -> Result<Self> {
        let began = Instant::now();
        let (lb_port, app_ports) = (free_port()?, [free_port()?, free_port()?, free_port()?]);
        let url = format!("http://127.0.0.1:{lb_port}");
        let command = |subcommand| {
            let mut zaseki = settings.command(ground, subcommand);
            zaseki.env("ZASEKI_PUBLIC_URL", &url);
            zaseki
        };

        let mut parts = vec![Process::spawn(ground, "worker", &mut command("worker"))?];
        let mut starting = Vec::new();
        for (number, port) in (1..).zip(app_ports) {
            let mut serve = command("serve");
            serve.env("ZASEKI_LISTEN", format!("127.0.0.1:{port}"));
            starting.push((Process::spawn(ground, &format!("app-{number}"), &mut serve)?, port));
        }
        for (app, port) in starting {
            parts.push(app.listening(port)?);
        }
        let here = |port| SocketAddrV4::new(Ipv4Addr::LOCALHOST, port);
        parts.push(lb::start(ground, "lb", here(lb_port), &app_ports.map(here))?);
        let site = Site::with_new_admin(ground, url, database.url.clone(), mail.web_url.clone())?;
        Ok(Self { took_to_start: began.elapsed(), site, parts, _servers: None })
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    /// Lets `fault` happen during a sale, which every part must outlive, and audits the sale.
    pub fn endure(mut self, fault: impl FnOnce(&mut Sale) -> Result<Option<Duration>>) -> Result<Outcome> {
        let sale = Sale::endure(&self.site, fault)?;
        ensure!(!self.parts.iter_mut().any(Process::has_ended), "an app, the worker or lb has ended");
        sale.audit()
    }
}
