//! One region: three Cassandra nodes, a cache, two apps and lb.

use std::{
    net::{Ipv4Addr, SocketAddrV4},
    path::Path,
    process::Command,
};

use anyhow::Result;

use crate::{
    drill::{
        ground::Ground,
        servers::{
            Process,
            cassandra::{self, Node, Plan},
            free_port, lb,
            mailpit::Mailpit,
            network::Host,
            output_of,
            postgres::Postgres,
            valkey::Valkey,
        },
    },
    signals::children_of,
    stack::RATE_SCALE,
    visitor::Visitor,
    wait::until,
};

const APPS: usize = 2;

pub struct Layout<'a> {
    pub ground: &'a Ground,
    pub engines: &'a Path,
    pub seeds: Vec<Ipv4Addr>,
}

pub struct Region {
    pub host: Host,
    /// lb's.
    pub url: String,
    pub nodes: Vec<Node>,
    parts: Vec<Process>,
    front: SocketAddrV4,
    settings: Vec<(&'static str, String)>,
}

impl Region {
    pub(super) fn spawn_nodes(layout: &Layout, host: Host, environment: Vec<(&'static str, String)>) -> Result<Self> {
        let spawn = |which: u8| {
            let address = host.address(which);
            let plan = Plan {
                region: &host.name,
                address,
                // Nodes remember each other's ports, so they are the same at every start.
                gossip_port: 17_000,
                client_port: 19_042,
                seeds: layout.seeds.clone(),
                token: (i64::from(which) - 2) * (i64::MAX / 3 * 2) + i64::from(address.octets()[2]),
                environment: environment.clone(),
                ..Plan::alone(layout.engines)?
            };
            plan.spawn(layout.ground, &format!("{}-cassandra-{which}", host.name))
        };
        let nodes = host.run(|| (1..=3).map(spawn).collect::<Result<Vec<_>>>())?;
        let (front, mut settings) = (SocketAddrV4::new(host.front(), free_port()?), environment);
        settings.extend([
            ("ZASEKI_LINK_STORE", cassandra::link_store(&nodes, &host.name)),
            ("ZASEKI_LINK_URL", format!("http://{front}")),
            ("ZASEKI_TRUSTED_PROXIES", "127.0.0.1".to_owned()),
            ("ZASEKI_RATE_SCALE", RATE_SCALE.to_owned()),
        ]);
        Ok(Self { host, url: format!("http://{front}"), nodes, parts: Vec::new(), front, settings })
    }

    /// The keyspace is made for the nodes that are known by then.
    pub(super) fn wait_for_nodes(&mut self, in_all: usize) -> Result<()> {
        self.nodes.iter_mut().try_for_each(Node::wait)?;
        self.nodes
            .iter()
            .try_for_each(|node| until("the nodes know each other", || Ok(node.peers_seen()? + 1 == in_all)))
    }

    /// Returns the database's URL.
    pub(super) fn start_whole_site(&mut self, ground: &Ground) -> Result<String> {
        let (database, kv, mail) = self.host.run(|| {
            let database = match ground.folder.join("database/PG_VERSION").exists() {
                true => Postgres::start(ground, "database", free_port()?)?,
                false => Postgres::create(ground, "database", None)?,
            };
            Ok((database, Valkey::start(ground, "kv", "")?, Mailpit::start(ground, None)?))
        })?;
        self.parts.extend([database.process, kv.process, mail.process]);
        self.settings.extend([
            ("DATABASE_URL", database.url.clone()),
            ("REDIS_URL", kv.url),
            ("SMTP_URL", mail.smtp_url),
            ("ZASEKI_PUBLIC_URL", self.url.clone()),
        ]);
        self.host.run(|| output_of(&mut self.zaseki(ground, &["migrate"])))?;
        let worker = self.host.run(|| Process::spawn(ground, "worker", &mut self.zaseki(ground, &["worker"])))?;
        self.parts.push(worker);
        self.start_apps(ground, &["serve"])?;
        Ok(database.url)
    }

    pub(super) fn start_links_alone(&mut self, ground: &Ground, site_url: &str) -> Result<()> {
        self.settings.push(("ZASEKI_PUBLIC_URL", site_url.to_owned()));
        self.start_apps(ground, &["serve", "--role", "links"])
    }

    pub(super) fn wait_for_token(&self, token: &str) -> Result<()> {
        let holder = Visitor::new(&self.url).with("authorization", &format!("Bearer {token}"));
        let is_known = |_| holder.get("/api/v1/links/none").is_ok_and(|reply| reply.status == 404);
        until("every app knows the token", || Ok((0..APPS).all(is_known)))
    }

    /// With their children, which would outlive them.
    pub(super) fn pids(&self) -> Result<Vec<i32>> {
        let mut pids = Vec::new();
        for process in self.parts.iter().chain(self.nodes.iter().map(|node| &node.process)) {
            pids.extend([process.pid()].into_iter().chain(children_of(process.pid())?).map(|pid| pid.as_raw()));
        }
        Ok(pids)
    }

    pub(super) fn reap(&mut self) {
        for process in self.parts.iter_mut().chain(self.nodes.iter_mut().map(|node| &mut node.process)) {
            process.has_ended();
        }
    }

    pub fn kill(&mut self) {
        self.nodes.clear();
        self.parts.clear();
    }

    fn start_apps(&mut self, ground: &Ground, arguments: &[&str]) -> Result<()> {
        let name = |part: &str| format!("{}-{part}", self.host.name);
        let parts = self.host.run(|| {
            let cache = Valkey::start(ground, &name("cache"), "maxmemory 256mb\nmaxmemory-policy allkeys-lru")?;
            let (mut parts, mut apps) = (Vec::new(), Vec::new());
            for number in 1..=APPS {
                let (app, mut serve) =
                    (SocketAddrV4::new(Ipv4Addr::LOCALHOST, free_port()?), self.zaseki(ground, arguments));
                serve.env("ZASEKI_CACHE_URL", &cache.url).env("ZASEKI_LISTEN", app.to_string());
                parts.push(Process::spawn(ground, &name(&format!("app-{number}")), &mut serve)?.listening(app.port())?);
                apps.push(app);
            }
            parts.extend([cache.process, lb::start(ground, &name("lb"), self.front, &apps)?]);
            Ok(parts)
        })?;
        self.parts.extend(parts);
        Ok(())
    }

    fn zaseki(&self, ground: &Ground, arguments: &[&str]) -> Command {
        let mut zaseki = Command::new(&ground.zaseki);
        zaseki.args(arguments).env_clear().envs(self.settings.clone());
        zaseki
    }
}
