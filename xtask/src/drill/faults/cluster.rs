//! kv and cache are one Redis Cluster of three nodes.

use anyhow::Result;

use crate::{
    drill::{
        flows,
        ground::Ground,
        report::Outcome,
        servers::{
            free_port,
            installation::Installation,
            valkey::{Valkey, cli},
        },
    },
    wait::until,
};

pub fn run_main_flows(ground: &Ground) -> Result<Outcome> {
    let nodes = form(ground)?;
    let url = nodes[0].url.replacen("redis", "redis-cluster", 1);
    let installation = Installation::with_kv(ground, &url, None)?;

    installation.endure(|sale| {
        flows::run(&sale.site)?;
        sale.promise_no_failure();
        // The apps hide much of kv's trouble by doing without it, so the nodes are asked too.
        for node in &nodes {
            let errors = cli(&node.url, &["info", "errorstats"])?;
            sale.promise("no command spans two slots", !errors.contains("CROSSSLOT"));
            sale.promise("no script fails", !errors.contains("errorstat_ERR"));
            sale.promise("every node holds keys", cli(&node.url, &["dbsize"])? != "0");
        }
        Ok(None)
    })
}

fn form(ground: &Ground) -> Result<[Valkey; 3]> {
    let start = |name| Valkey::start(ground, name, &format!("cluster-enabled yes\ncluster-port {}", free_port()?));
    let nodes = [start("kv-1")?, start("kv-2")?, start("kv-3")?];
    let [first, second, third] = nodes.each_ref().map(|node| format!("127.0.0.1:{}", node.port));
    cli(&nodes[0].url, &["--cluster", "create", &first, &second, &third, "--cluster-yes"])?;
    for node in &nodes {
        until("the cluster has formed", || Ok(cli(&node.url, &["cluster", "info"])?.contains("cluster_state:ok")))?;
    }
    Ok(nodes)
}
