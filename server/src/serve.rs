//! `zaseki serve`: one app. It holds nothing that matters, so it can be stopped at any moment.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, Result};
use app::web::{AppState, Bundle};
use axum::serve::ListenerExt;
use clap::Parser;
use domain::{
    limits::Limiter,
    links::{Addresses, Links, Mint, Resolver, clicks::Counter},
};
use fred::prelude::Client;
use ipnet::IpNet;
use sqlx::PgPool;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;
use uuid::Uuid;

use crate::{
    assets,
    click_queue::ClickQueue,
    kv,
    redirects::background,
    router,
    settings::{self, Common},
    shutdown,
};

/// For following links, and as many again for making them. Neither can starve bookings.
const LINK_CONNECTIONS: u32 = 4;

#[derive(Parser)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// The address and port to listen on
    #[arg(long, env = "ZASEKI_LISTEN", default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// The most connections that this app opens to PostgreSQL, besides eight for links
    #[arg(long, env = "ZASEKI_DATABASE_CONNECTIONS", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    database_connections: u32,
    /// A Redis or Valkey that may evict, for links [default: REDIS_URL]
    #[arg(long, env = "ZASEKI_CACHE_URL", hide_env_values = true)]
    cache_url: Option<String>,
    /// A host of their own for short links [default: the public URL]
    #[arg(long, env = "ZASEKI_LINK_URL", value_parser = settings::link_url)]
    link_url: Option<Url>,
    /// The addresses and networks whose X-Forwarded-For is believed
    #[arg(long, env = "ZASEKI_TRUSTED_PROXIES", value_delimiter = ',', value_parser = settings::trusted_proxy)]
    trusted_proxies: Vec<IpNet>,
    /// Multiplies every token bucket
    #[arg(long, env = "ZASEKI_RATE_SCALE", default_value = "1", value_parser = settings::rate_scale)]
    rate_scale: f64,
}

pub async fn run(options: Options) -> Result<()> {
    let stop = shutdown::on_signal()?;
    let db = options.common.database.open_migrated(options.database_connections).await?;
    let (kv, site) = (kv::connect(&options.common.redis_url).await?, domain::site::load(&db).await?.id);
    let (bundle, assets) = assets::load();
    let state = options.state(&db, &kv, site, bundle).await?;

    let listen = options.listen;
    let listener =
        TcpListener::bind(listen).await.with_context(|| format!("cannot listen on ZASEKI_LISTEN, {listen}"))?;
    // Asked first: once an app says that it listens, no outage may end it.
    let first_admin = first_admin_link(&db, &options.common.public_url).await?;
    // On standard output, because the log must hold no token.
    println!("Listening on http://{}", listener.local_addr()?);
    if let Some(link) = first_admin {
        println!("Create the first admin at {link}");
    }

    let (clicks, drained) = (Arc::new(Counter::default()), CancellationToken::new());
    tokio::spawn(background::follow_changes(state.links.clone()));
    let sending =
        tokio::spawn(background::send_clicks(clicks.clone(), ClickQueue::new(kv.clone(), site), drained.clone()));

    let service = router::build(state, kv, assets, clicks)?.into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, service).with_graceful_shutdown(stop.cancelled_owned()).await?;
    drained.cancel();
    sending.await?;
    db.close().await;
    Ok(())
}

impl Options {
    async fn state(&self, db: &PgPool, kv: &Client, site: Uuid, bundle: Bundle) -> Result<AppState> {
        let Common { database, redis_url, public_url } = &self.common;
        let addresses =
            Addresses { site: public_url.clone(), links: self.link_url.as_ref().unwrap_or(public_url).clone() };
        let cache = kv::connect_to_cache(self.cache_url.as_ref().unwrap_or(redis_url))?;
        let links = Links {
            mint: Mint::open(db, addresses).await?,
            resolver: Resolver::open(database.open(LINK_CONNECTIONS).await?, cache, site).await?,
            db: database.open(LINK_CONNECTIONS).await?,
        };
        Ok(AppState {
            db: db.clone(),
            links: Arc::new(links),
            limiter: Arc::new(Limiter::new(kv.clone(), site, self.rate_scale)),
            trusted_proxies: self.trusted_proxies.as_slice().into(),
            bundle: Arc::new(bundle),
        })
    }
}

pub async fn first_admin_link(db: &PgPool, public_url: &Url) -> Result<Option<String>> {
    let token = domain::accounts::first_admin_token(db).await?;
    Ok(token.map(|token| format!("{public_url}auth/set-up?token={token}")))
}
