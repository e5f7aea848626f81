//! The setting that puts links in Cassandra.

use anyhow::{Context, Result};
use clap::Args;
use links::store::{Stores, cassandra::Address};
use sqlx::PgPool;

use super::given;

pub const SETTING: &str = "ZASEKI_LINK_STORE";

pub const CANNOT_OPEN: &str = "cannot open the link store";

#[derive(Args)]
pub struct LinkStore {
    /// Cassandra, as cassandra://host:port,host:port/keyspace?region=name [default: links stay in PostgreSQL]
    #[arg(long, env = SETTING, hide_env_values = true)]
    link_store: Option<String>,
}

impl LinkStore {
    pub fn address(&self) -> Result<Option<Address>> {
        given(&self.link_store).map(|text| text.parse().with_context(|| format!("{SETTING} is not valid"))).transpose()
    }

    pub async fn open(&self, db: &PgPool) -> Result<Stores> {
        Stores::open(db, self.address()?.as_ref()).await.context(CANNOT_OPEN)
    }

    pub async fn open_without_database(&self, closed: &PgPool) -> Result<Stores> {
        let address = self.address()?.with_context(|| format!("--role links needs {SETTING}"))?;
        Stores::without_database(closed, &address).await.context(CANNOT_OPEN)
    }

    /// For another process.
    pub fn setting(&self) -> Option<(&'static str, String)> {
        Some((SETTING, given(&self.link_store)?))
    }
}
