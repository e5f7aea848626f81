//! The commands that prepare Cassandra for links, and move them there.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use base::text::grouped;
use clap::{Args, Subcommand};
use links::store::moving::{self, Progress};

use crate::settings::{
    Database, LinkStore,
    link_store::{CANNOT_OPEN, SETTING},
};

const BETWEEN_LINES: Duration = Duration::from_secs(2);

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
