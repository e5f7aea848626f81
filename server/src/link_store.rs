//! The setting that puts links in Cassandra, and the commands that prepare it and move them there.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use base::text::grouped;
use clap::{Args, Subcommand};
use links::store::{
    Stores,
    cassandra::Address,
    moving::{self, Progress},
};
use sqlx::PgPool;

use crate::settings::{Database, given};

const SETTING: &str = "ZASEKI_LINK_STORE";
const BETWEEN_LINES: Duration = Duration::from_secs(2);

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

const CANNOT_OPEN: &str = "cannot open the link store";

#[derive(Args)]
pub struct Both {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    link_store: LinkStore,
}

impl Both {
    pub async fn migrate(&self) -> Result<()> {
        let (address, db) = (self.link_store.address()?, self.database.open_migrated(1).await?);
        if let Some(address) = address {
            moving::prepare(&db, &address).await.context(CANNOT_OPEN)?;
            if !moving::has_finished(&db).await? {
                println!("The keyspace is ready. The links stay in PostgreSQL until you run `zaseki links move`.");
            }
        }
        Ok(())
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Move every link from PostgreSQL to the Cassandra in ZASEKI_LINK_STORE, while the site runs
    Move {
        #[command(flatten)]
        stores: Both,
        /// Give up a move that was cut short, and keep the links in PostgreSQL
        #[arg(long)]
        cancel: bool,
    },
}

impl Command {
    pub async fn run(self) -> Result<()> {
        let Self::Move { stores, cancel } = self;
        let (address, db) = (stores.link_store.address()?, stores.database.open_migrated(1).await?);
        if cancel {
            ensure!(moving::cancel(&db).await?, "the move has finished, and cannot be undone");
            println!("The links stay in PostgreSQL.");
            return Ok(());
        }
        let address = address.with_context(|| format!("set {SETTING} to where the links should go"))?;
        let cassandra = moving::prepare(&db, &address).await.context(CANNOT_OPEN)?;
        let mut lines = Lines { about: moving::about_how_many(&db).await?, last: None };
        moving::run(&db, &cassandra, |progress| lines.show(progress)).await.context("the move can be run again")?;
        println!("Every link is in Cassandra, and reads the same there as it did in PostgreSQL.");
        println!("Apps and workers that have {SETTING} have changed over. Give it to any others now.");
        Ok(())
    }
}

/// A line for each stage, and another every few seconds.
struct Lines {
    about: usize,
    last: Option<(&'static str, Instant)>,
}

impl Lines {
    fn show(&mut self, progress: Progress) {
        let of_all = |done: usize| format!("{} of about {} links", grouped(done), grouped(self.about.max(done)));
        let (stage, figures) = match progress {
            Progress::Copying(done) => ("Copying", of_all(done)),
            Progress::Comparing(done) => ("Comparing", of_all(done)),
            Progress::CatchingUp(done) => ("Catching up", format!("{} changes", grouped(done))),
        };
        if self.last.is_none_or(|(last, at)| last != stage || at.elapsed() > BETWEEN_LINES) {
            println!("{stage}: {figures}");
            self.last = Some((stage, Instant::now()));
        }
    }
}
