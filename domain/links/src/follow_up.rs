//! What a write to a link leaves for PostgreSQL: its audit entry, and the jobs that screen it and purge it from a CDN.

use base::{Result, audit::Entry, ids::AccountId, outbox::Job};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{BATCH, Link};

/// As many as Fastly takes in one request.
pub const TAGS_AT_ONCE: usize = 256;

/// These wait in Cassandra through upgrades, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct FollowUp {
    pub code: String,
    pub screen: bool,
    pub purge: bool,
    pub audit: Option<(Option<AccountId>, Entry)>,
}

impl FollowUp {
    pub fn for_new(link: &Link) -> Self {
        Self { code: link.code.key().to_owned(), screen: true, purge: false, audit: None }
    }
}

pub async fn run(tx: &mut PgConnection, follow_ups: Vec<FollowUp>) -> Result<()> {
    let codes =
        |wanted: fn(&&FollowUp) -> bool| Vec::from_iter(follow_ups.iter().filter(wanted).map(|one| one.code.clone()));
    let (to_screen, to_purge) = (codes(|follow_up| follow_up.screen), codes(|follow_up| follow_up.purge));
    for codes in to_screen.chunks(BATCH) {
        Job::ScreenLinks { codes: codes.to_vec(), request: Uuid::now_v7() }.enqueue(tx).await?;
    }
    queue_purge(tx, &to_purge).await?;
    for follow_up in follow_ups {
        if let Some((by, entry)) = follow_up.audit {
            entry.record_as(tx, by).await?;
        }
    }
    Ok(())
}

async fn queue_purge(tx: &mut PgConnection, codes: &[String]) -> Result<()> {
    for codes in codes.chunks(TAGS_AT_ONCE) {
        Job::PurgeLinks { codes: codes.to_vec(), request: Uuid::now_v7() }.enqueue(tx).await?;
    }
    Ok(())
}
