//! Probing the shared parts a few times a second: database on a connection of its own, so that a full
//! pool is no outage, and kv and cache on those that requests use. The database's probe asks which site
//! it holds, and so also notices a restore.

mod sever;

use std::{mem::replace, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use base::{
    database,
    database::Identity,
    health::{Health, Part},
};
use fred::prelude::{Client, ClientLike};
use sqlx::{Connection, PgConnection, PgPool, postgres::PgConnectOptions};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

const EVERY: Duration = Duration::from_millis(250);

/// Also stops the process if the site is restored from a backup, since all that it has cached and
/// prepared is then of another site.
pub async fn watch_database(db: &PgPool, health: Arc<Health>, stop: CancellationToken) -> Result<()> {
    let first = database::identity(&mut *db.acquire().await?).await?;
    let options = PgConnectOptions::clone(&db.connect_options());
    tokio::spawn(async move {
        let (mut connection, mut server) = (None, first.server_started_at);
        loop {
            let answer = timeout(Duration::from_secs(5), identity(&options, &mut connection)).await;
            let answer = answer.context("no answer").flatten();
            if answer.as_ref().is_ok_and(|identity| identity.site != first.site) {
                tracing::warn!("the site has been restored, so this process stops, to be started again");
                return stop.cancel();
            }
            let has_gone = match &answer {
                Ok(identity) => replace(&mut server, identity.server_started_at) != identity.server_started_at,
                Err(_) => health.is_up(Part::Database),
            };
            if has_gone && let Err(error) = sever::connections_to(options.get_port()) {
                tracing::warn!(%error, "cannot break the connections to the database that has gone");
            }
            note(&health, Part::Database, answer.map(drop));
            sleep(EVERY).await;
        }
    });
    Ok(())
}

/// One lost connection is no outage, so a new one is tried.
async fn identity(options: &PgConnectOptions, kept: &mut Option<PgConnection>) -> Result<Identity> {
    if let Some(mut connection) = kept.take()
        && let Ok(identity) = database::identity(&mut connection).await
    {
        *kept = Some(connection);
        return Ok(identity);
    }
    Ok(database::identity(kept.insert(PgConnection::connect_with(options).await?)).await?)
}

/// Only reports. `kv` replaces a connection that has frozen, also for clients that nobody probes.
pub fn watch_redis(part: Part, client: Client, health: Arc<Health>) {
    tokio::spawn(async move {
        loop {
            let answer = timeout(Duration::from_secs(2), client.ping::<()>(None)).await;
            note(&health, part, answer.context("no answer").and_then(|pong| Ok(pong?)));
            sleep(EVERY).await;
        }
    });
}

fn note(health: &Health, part: Part, answer: Result<()>) {
    match (health.set(part, answer.is_ok()), answer) {
        (false, _) => {}
        (true, Ok(())) => tracing::info!(part = part.name(), "a part is up again"),
        (true, Err(error)) => tracing::warn!(part = part.name(), cause = %error.root_cause(), "a part is down"),
    }
}
