//! `zaseki serve`: one app. It holds nothing that matters, so it can be stopped at any moment.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, Result};
use app::web::AppState;
use axum::serve::ListenerExt;
use clap::Parser;
use tokio::net::TcpListener;
use url::Url;

use crate::{assets, kv, router, settings::Common, shutdown};

#[derive(Parser)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// The address and port to listen on
    #[arg(long, env = "ZASEKI_LISTEN", default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// The most connections that this app opens to PostgreSQL
    #[arg(long, env = "ZASEKI_DATABASE_CONNECTIONS", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    database_connections: u32,
}

pub async fn run(options: Options) -> Result<()> {
    let Options { common, listen, database_connections } = options;
    let stop = shutdown::on_signal()?;
    let db = common.database.open_migrated(database_connections).await?;
    let kv = kv::connect(&common.redis_url).await?;
    let listener = TcpListener::bind(listen)
        .await
        .with_context(|| format!("cannot listen on ZASEKI_LISTEN, {listen}"))?;

    // On standard output, because the log must hold no token.
    println!("Listening on http://{}", listener.local_addr()?);
    if let Some(link) = first_admin_link(&db, &common.public_url).await? {
        println!("Create the first admin at {link}");
    }

    let (bundle, assets) = assets::load();
    let state = AppState { db: db.clone(), bundle: Arc::new(bundle) };
    let router = router::build(state, kv, assets, &common.public_url)?;
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router).with_graceful_shutdown(stop.cancelled_owned()).await?;
    db.close().await;
    Ok(())
}

pub async fn first_admin_link(db: &sqlx::PgPool, public_url: &Url) -> Result<Option<String>> {
    let token = domain::accounts::first_admin_token(db).await?;
    Ok(token.map(|token| format!("{public_url}auth/set-up?token={token}")))
}
