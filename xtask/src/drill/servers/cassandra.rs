//! A Cassandra node, run from its jars, and nodetool.

use std::{
    collections::HashSet,
    fs,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{Process, certificates::Certificates, free_port, output_of};
use crate::drill::ground::Ground;

/// The parts of Java that Cassandra reaches into.
const OPENED: [&str; 12] = [
    "java.base/java.io",
    "java.base/java.lang",
    "java.base/java.lang.reflect",
    "java.base/java.nio",
    "java.base/java.util",
    "java.base/java.util.concurrent",
    "java.base/jdk.internal.misc",
    "java.base/jdk.internal.ref",
    "java.base/sun.nio.ch",
    "java.management/com.sun.jmx.remote.security",
    "java.rmi/sun.rmi.registry",
    "jdk.management/com.sun.management.internal",
];

/// Several nodes share a machine, and none lives long enough for Java's second compiler to pay.
const LIGHT: &[&str] = &["-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
pub const FOR_SPEED: &[&str] = &["-Xms3g", "-Xmx3g", "-XX:+UseParallelGC"];

#[derive(Clone)]
pub struct Plan<'a> {
    pub engines: &'a Path,
    pub region: &'a str,
    pub address: Ipv4Addr,
    pub gossip_port: u16,
    pub client_port: u16,
    pub seeds: Vec<Ipv4Addr>,
    pub token: i64,
    /// Then it also asks for the password `cassandra`.
    pub tls: Option<&'a Certificates>,
    pub java_options: &'a [&'a str],
    pub environment: Vec<(&'static str, String)>,
}

impl<'a> Plan<'a> {
    pub fn alone(engines: &'a Path) -> Result<Self> {
        Ok(Self {
            engines,
            region: "east",
            address: Ipv4Addr::LOCALHOST,
            gossip_port: free_port()?,
            client_port: free_port()?,
            seeds: vec![Ipv4Addr::LOCALHOST],
            token: 0,
            tls: None,
            java_options: LIGHT,
            environment: Vec::new(),
        })
    }

    pub fn start(&self, ground: &Ground, name: &str) -> Result<Node> {
        let mut node = self.spawn(ground, name)?;
        node.wait()?;
        Ok(node)
    }

    pub fn spawn(&self, ground: &Ground, name: &str) -> Result<Node> {
        let (home, management_port) = (ground.home(name)?, free_port()?);
        fs::write(home.join("cassandra.yaml"), self.settings(&home)?)?;
        fs::write(home.join("cassandra-rackdc.properties"), format!("dc={}\nrack=one\n", self.region))?;
        fs::write(home.join("logback.xml"), include_str!("logback.xml"))?;

        let mut java = java(self.engines, &home);
        java.args(self.java_options).envs(self.environment.clone());
        java.arg(format!("-javaagent:{}", self.engines.join("cassandra/jamm-0.4.0.jar").display()));
        java.arg(format!("-Dcassandra.jmx.local.port={management_port}")).args([
            "-Dcassandra-foreground=yes",
            "-Dcassandra.storagedir=.",
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.ring_delay_ms=3000",
            "-Dcassandra.superuser_setup_delay_ms=0",
            "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4",
            "org.apache.cassandra.service.CassandraDaemon",
        ]);
        let log = ground.log_path(name);
        fs::write(&log, "")?;
        let (process, engines) = (Process::spawn(ground, name, &mut java)?, self.engines.to_owned());
        Ok(Node { process, home, log, engines, address: self.address, client_port: self.client_port, management_port })
    }

    fn settings(&self, home: &Path) -> Result<String> {
        let Self { address, gossip_port, client_port, token, .. } = self;
        let seeds = Vec::from_iter(self.seeds.iter().map(|seed| format!("{seed}:{gossip_port}"))).join(",");
        let mut settings = format!(
            "{}listen_address: {address}\nrpc_address: {address}\ninitial_token: '{token}'\n\
             storage_port: {gossip_port}\nnative_transport_port: {client_port}\n\
             seed_provider: [{{class_name: org.apache.cassandra.locator.SimpleSeedProvider, parameters: [seeds: '{seeds}']}}]\n",
            include_str!("cassandra.yaml"),
        );
        if let Some(Certificates { certificate, key, .. }) = self.tls {
            let mut export = Command::new("openssl");
            export.args(["pkcs12", "-export", "-passout", "pass:cassandra", "-in"]).arg(certificate);
            output_of(export.arg("-inkey").arg(key).arg("-out").arg(home.join("server.p12")))?;
            settings += "authenticator: PasswordAuthenticator\n\
                client_encryption_options: {enabled: true, optional: true, store_type: PKCS12, \
                keystore: server.p12, keystore_password: cassandra}\n";
        }
        Ok(settings)
    }
}

pub struct Node {
    pub process: Process,
    pub home: PathBuf,
    log: PathBuf,
    engines: PathBuf,
    address: Ipv4Addr,
    client_port: u16,
    management_port: u16,
}

impl Node {
    pub fn wait(&mut self) -> Result<()> {
        self.process.wait_at(self.address, self.client_port)
    }

    /// From its log, since nodetool takes seconds to start.
    pub fn peers_seen(&self) -> Result<usize> {
        let log = fs::read_to_string(&self.log)?;
        let peers = log.lines().filter_map(|line| line.strip_suffix(" is now UP")?.rsplit(' ').next());
        Ok(HashSet::<_>::from_iter(peers).len())
    }

    pub fn host_and_port(&self) -> String {
        format!("{}:{}", self.address, self.client_port)
    }

    pub fn nodetool(&self, arguments: &[&str]) -> Result<String> {
        let mut nodetool = java(&self.engines, &self.home);
        nodetool.current_dir(&self.home).args(LIGHT).arg("org.apache.cassandra.tools.NodeTool");
        output_of(nodetool.args(["--port", &self.management_port.to_string()]).args(arguments))
    }
}

/// `ZASEKI_LINK_STORE` for those nodes.
pub fn link_store(nodes: &[Node], region: &str) -> String {
    format!("cassandra://{}/zaseki?region={region}", Vec::from_iter(nodes.iter().map(Node::host_and_port)).join(","))
}

fn java(engines: &Path, home: &Path) -> Command {
    let mut java = Command::new(engines.join("bin/java"));
    java.args(OPENED.map(|package| format!("--add-opens={package}=ALL-UNNAMED")));
    java.arg("-cp").arg(format!("{}:{}/cassandra/*", home.display(), engines.display()));
    java
}
