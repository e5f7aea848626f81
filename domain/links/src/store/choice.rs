//! Which store has the links. A process that is told of Cassandra goes on using PostgreSQL until the move has
//! finished, and then changes over by itself.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use base::{Error, Result};
use futures::future::BoxFuture;
use sqlx::PgPool;

use super::{
    LinkStore,
    cassandra::{Address, Cassandra},
    moving,
    postgres::Postgres,
};
use crate::{Addresses, CodeGenerator, code_generator};

#[derive(Debug, thiserror::Error)]
pub enum SetUpError {
    #[error("this site's links have moved to Cassandra, so ZASEKI_LINK_STORE must be set")]
    Moved,
    #[error("ZASEKI_LINK_STORE names the region {region}, but the nodes or the keyspace are in {}", known.join(", "))]
    UnknownRegion { region: String, known: Vec<String> },
    #[error("the keyspace is in more than {} regions", code_generator::MOST_REGIONS)]
    TooManyRegions,
    #[error("the keyspace in ZASEKI_LINK_STORE has no tables yet. Run `zaseki migrate` where PostgreSQL is")]
    NoKeyspace,
    #[error("the keyspace in ZASEKI_LINK_STORE has its tables, but not this site's links. Restore them from a backup")]
    EmptyKeyspace,
    #[error("the keyspace in ZASEKI_LINK_STORE belongs to another site")]
    AnotherSite,
    #[error("another `zaseki links move` is running")]
    MoveIsRunning,
    #[error("the link {0} reads differently in Cassandra just after it was copied")]
    CopyDiffers(String),
    #[error(transparent)]
    Store(#[from] Error),
}

impl From<sqlx::Error> for SetUpError {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(error.into())
    }
}

#[derive(Clone)]
pub struct Stores {
    postgres: Postgres,
    cassandra: Option<Arc<Cassandra>>,
    has_moved: Arc<AtomicBool>,
}

impl Stores {
    /// Makes the keyspace if there is none. A site that has no links yet moves at once.
    pub async fn open(db: &PgPool, address: Option<&Address>) -> Result<Self, SetUpError> {
        let cassandra = match address {
            Some(address) => Some(Arc::new(moving::prepare(db, address).await?)),
            None if moving::has_finished(db).await? => return Err(SetUpError::Moved),
            None => None,
        };
        let stores = Self { postgres: Postgres(db.clone()), cassandra, has_moved: Arc::default() };
        stores.cassandra().await?;
        Ok(stores)
    }

    /// `db` is closed, and is never asked.
    pub async fn without_database(db: &PgPool, address: &Address) -> Result<Self, SetUpError> {
        let cassandra = Some(Arc::new(Cassandra::open(address).await?));
        Ok(Self { postgres: Postgres(db.clone()), cassandra, has_moved: Arc::new(true.into()) })
    }

    pub fn with_pool(&self, db: PgPool) -> Self {
        Self { postgres: Postgres(db), ..self.clone() }
    }

    pub async fn current(&self) -> Result<&dyn LinkStore> {
        Ok(match self.cassandra().await? {
            Some(cassandra) => cassandra,
            None => &self.postgres,
        })
    }

    /// A write that meets the end of the move is refused by PostgreSQL, and goes to Cassandra.
    pub(crate) async fn ask<'a, T>(&'a self, ask: impl Fn(&'a dyn LinkStore) -> BoxFuture<'a, Result<T>>) -> Result<T> {
        if let Some(cassandra) = self.cassandra().await? {
            return ask(cassandra).await;
        }
        let failure = match ask(&self.postgres).await {
            Err(failure @ Error::Unavailable(_)) => failure,
            answer => return answer,
        };
        ask(self.cassandra().await?.ok_or(failure)?).await
    }

    /// If the links are there.
    pub async fn cassandra(&self) -> Result<Option<&Cassandra>> {
        if self.cassandra.is_some() && !self.has_moved.load(Relaxed) && moving::has_finished(&self.postgres.0).await? {
            self.has_moved.store(true, Relaxed);
        }
        Ok(self.moved_to())
    }

    /// The same, as last known.
    pub fn moved_to(&self) -> Option<&Cassandra> {
        self.cassandra.as_deref().filter(|_| self.has_moved.load(Relaxed))
    }

    /// Whether or not the links are there yet.
    pub fn names_cassandra(&self) -> bool {
        self.cassandra.is_some()
    }

    pub fn has_other_regions(&self) -> bool {
        self.moved_to().is_some_and(|cassandra| cassandra.regions().len() > 1)
    }

    /// Only a generated code can exist in one region and be unknown in another.
    pub(crate) fn may_be_from_elsewhere(&self, key: &str) -> bool {
        let maker = self.moved_to().zip(code_generator::region_of(key));
        maker.is_some_and(|(cassandra, region)| region < cassandra.regions().len() && region != cassandra.region())
    }

    pub async fn generator(&self, addresses: Addresses) -> Result<CodeGenerator> {
        if let Some(cassandra) = &self.cassandra {
            return Ok(CodeGenerator::new(addresses, cassandra.code_key(), rand::random(), Some(cassandra.region())));
        }
        let site = sqlx::query!(r#"select code_key, nextval('link_worker') as "worker!" from link_policy"#);
        let site = site.fetch_one(&self.postgres.0).await?;
        Ok(CodeGenerator::new(addresses, &site.code_key, site.worker as u16, None))
    }
}
