//! Making the keyspace and its tables, and checking that it is this site's.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use base::Result;
use scylla::statement::Consistency;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{
    Address, Cassandra,
    cql::{Cql, outage},
    notes::Site,
};
use crate::{code_generator::MOST_REGIONS, store::SetUpError};

const SCHEMA: &str = include_str!("schema.cql");
const FOR_THE_SCHEMA: Duration = Duration::from_secs(60);
const REPLICAS: usize = 3;

impl Cassandra {
    /// It changes nothing, and needs no other region.
    pub async fn open(address: &Address) -> Result<Self, SetUpError> {
        let cql = connect(address).await?;
        if !has_tables(&cql, address).await? {
            return Err(SetUpError::NoKeyspace);
        }
        let site = Site::read(&cql).await?.ok_or(SetUpError::EmptyKeyspace)?;
        Self::in_region(cql, site, address)
    }

    /// Makes what is missing. Only one process may do so at a time.
    pub async fn prepare(address: &Address, code_key: &[u8], has_moved: bool) -> Result<Self, SetUpError> {
        let cql = connect(address).await?;
        let is_whole = has_tables(&cql, address).await?;
        if replicated_to(&cql, address).await?.is_empty() {
            change_schema(&cql, &keyspace(&cql, address)).await?;
        }
        if !is_whole {
            for table in SCHEMA.split(';') {
                change_schema(&cql, table).await?;
            }
            let _ = timeout(FOR_THE_SCHEMA, until_every_node_has_the_schema(&cql)).await;
        }

        let found = Site::read(&cql).await?;
        let mut site = match found.clone() {
            Some(site) if site.code_key == code_key => site,
            Some(_) => return Err(SetUpError::AnotherSite),
            None if has_moved => return Err(SetUpError::EmptyKeyspace),
            None => Site { code_key: code_key.to_vec(), regions: Vec::new() },
        };
        let mut new_regions = replicated_to(&cql, address).await?;
        new_regions.retain(|region| !site.regions.contains(region));
        site.regions.extend(new_regions);
        if site.regions.len() > MOST_REGIONS {
            return Err(SetUpError::TooManyRegions);
        }
        if found.as_ref() != Some(&site) {
            site.write(&cql).await?;
        }
        Self::in_region(cql, site, address)
    }

    fn in_region(cql: Cql, site: Site, address: &Address) -> Result<Self, SetUpError> {
        match site.regions.iter().position(|region| *region == address.region) {
            Some(region) => Ok(Self::new(cql, site, region)),
            None => Err(SetUpError::UnknownRegion { region: address.region.clone(), known: site.regions }),
        }
    }
}

async fn connect(address: &Address) -> Result<Cql, SetUpError> {
    let cql = Cql::connect(address).await?;
    let nodes = nodes_by_region(&cql);
    match nodes.contains_key(&address.region) {
        true => Ok(cql),
        false => Err(SetUpError::UnknownRegion { region: address.region.clone(), known: nodes.into_keys().collect() }),
    }
}

fn nodes_by_region(cql: &Cql) -> BTreeMap<String, usize> {
    let mut nodes = BTreeMap::new();
    for region in cql.session().get_cluster_state().get_nodes_info().iter().filter_map(|node| node.datacenter.clone()) {
        *nodes.entry(region).or_default() += 1;
    }
    nodes
}

fn keyspace(cql: &Cql, address: &Address) -> String {
    let replicas =
        |(region, nodes): (String, usize)| format!(", '{}': {}", region.replace('\'', "''"), nodes.min(REPLICAS));
    let replicas = String::from_iter(nodes_by_region(cql).into_iter().map(replicas));
    format!(
        r#"create keyspace "{}" with replication = {{'class': 'NetworkTopologyStrategy'{replicas}}}"#,
        address.keyspace
    )
}

async fn has_tables(cql: &Cql, address: &Address) -> Result<bool> {
    let query = "select table_name from system_schema.tables where keyspace_name = ?";
    let tables = cql.rows::<(String,)>(query, Consistency::LocalOne, (&address.keyspace,)).await?;
    let mut wanted = SCHEMA.split("create table if not exists @").skip(1).filter_map(|table| table.split(' ').next());
    Ok(wanted.all(|name| tables.iter().any(|(table,)| table == name)))
}

/// In order of their names. None if there is no such keyspace.
async fn replicated_to(cql: &Cql, address: &Address) -> Result<Vec<String>> {
    let query = "select replication from system_schema.keyspaces where keyspace_name = ?";
    let rows = cql.rows::<(HashMap<String, String>,)>(query, Consistency::LocalOne, (&address.keyspace,)).await?;
    let options = rows.into_iter().flat_map(|(options,)| options);
    let mut regions =
        Vec::from_iter(options.filter(|(name, replicas)| name != "class" && replicas != "0").map(|(name, _)| name));
    regions.sort_unstable();
    Ok(regions)
}

async fn change_schema(cql: &Cql, text: &str) -> Result<()> {
    let mut statement = cql.statement(text);
    statement.set_request_timeout(Some(FOR_THE_SCHEMA));
    cql.session().query_unpaged(statement, ()).await.map(drop).map_err(outage)
}

/// The driver has waited only for this region's. A node that is down never has it.
async fn until_every_node_has_the_schema(cql: &Cql) -> Result<()> {
    let versions = |query| cql.rows::<(Option<Uuid>,)>(query, Consistency::LocalOne, ());
    let ours = versions("select schema_version from system.local").await?;
    while !versions("select schema_version from system.peers_v2").await?.iter().all(|theirs| ours.contains(theirs)) {
        sleep(Duration::from_millis(500)).await;
    }
    Ok(())
}
