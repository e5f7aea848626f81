//! The Cassandra that the tests use: one node, with TLS and a password.

use std::{ffi::OsString, fs, path::Path};

use anyhow::{Context, Result};
use xshell::{Shell, TempDir};

use crate::{
    drill::{
        ground::Ground,
        servers::{
            cassandra::{Node, Plan},
            certificates::Certificates,
        },
    },
    engines, step,
    wait::until,
};

pub struct TestNode {
    pub environment: [(&'static str, OsString); 3],
    _node: Node,
    _folder: TempDir,
}

impl TestNode {
    pub fn start(sh: &Shell, engines: &Path) -> Result<Self> {
        step("Starting Cassandra");
        let folder = sh.create_temp_dir()?;
        let ground = Ground::at(&std::env::current_exe()?, folder.path())?;
        // The driver checks a node's certificate against its address.
        let tls = Certificates::issue_for(&ground, "authority", "IP:127.0.0.1")?;
        let log = || fs::read_to_string(ground.log_path("cassandra")).unwrap_or_default();
        let node = Plan { tls: Some(&tls), ..Plan::alone(engines)? }.start(&ground, "cassandra").with_context(log)?;
        until("Cassandra has its first user", || Ok(log().contains("Created default superuser"))).with_context(log)?;
        let environment = [
            ("ZASEKI_ENGINES", engines.into()),
            ("ZASEKI_TEST_CASSANDRA", node.host_and_port().into()),
            ("SSL_CERT_FILE", tls.authority.into()),
        ];
        Ok(Self { environment, _node: node, _folder: folder })
    }
}

/// `./run cassandra COMMAND`
pub fn run_beside(sh: &Shell, program: &str, arguments: &[&str], stack: Vec<(&str, String)>) -> Result<()> {
    let node = TestNode::start(sh, &engines::install(sh)?)?;
    Ok(sh.cmd(program).args(arguments).envs(stack).envs(node.environment.clone()).run()?)
}
