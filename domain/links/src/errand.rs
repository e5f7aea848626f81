//! What a write to a link leaves for PostgreSQL: its audit entry, and the jobs that screen it and purge it from a CDN.

use base::{Result, audit::Entry, ids::AccountId, outbox::Job};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Link, edge, revise::BATCH};

/// These wait in Cassandra through upgrades, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Errand {
    pub code: String,
    pub screen: bool,
    pub purge: bool,
    pub audit: Option<(Option<AccountId>, Entry)>,
}

impl Errand {
    pub fn for_new(link: &Link) -> Self {
        Self { code: link.code.key().to_owned(), screen: true, purge: false, audit: None }
    }
}

pub async fn run(tx: &mut PgConnection, errands: Vec<Errand>) -> Result<()> {
    let codes =
        |wanted: fn(&&Errand) -> bool| Vec::from_iter(errands.iter().filter(wanted).map(|one| one.code.clone()));
    let (to_screen, to_purge) = (codes(|errand| errand.screen), codes(|errand| errand.purge));
    for codes in to_screen.chunks(BATCH) {
        Job::ScreenLinks { codes: codes.to_vec(), request: Uuid::now_v7() }.enqueue(tx).await?;
    }
    edge::queue_purge(tx, &to_purge).await?;
    for errand in errands {
        if let Some((by, entry)) = errand.audit {
            entry.record_as(tx, by).await?;
        }
    }
    Ok(())
}
