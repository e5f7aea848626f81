//! `zaseki serve`: one app. It holds nothing that matters, so it can be stopped at any moment.

mod state;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use app::request::AppState;
use clap::{Parser, ValueEnum};
use futures::future::OptionFuture;
use ipnet::IpNet;
use links::clicks::Counter;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{
    assets,
    click_queue::ClickQueue,
    connections, flags, health_probe, kafka, kv,
    link_services::LinkServices,
    live,
    redirects::{background, regions},
    router::{Extras, Routes},
    settings::{self, Common},
    shutdown,
    telemetry::{self, probes},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Role {
    /// Redirects and the link API, from Cassandra, without PostgreSQL
    Links,
}

#[derive(Parser)]
#[command(
    mut_arg("database_url", |argument| argument.required(false).required_unless_present("role")),
    mut_arg("redis_url", |argument| argument.required(false).required_unless_present("role")),
)]
pub struct Options {
    /// Serve only a part of the site [default: all of it]
    #[arg(long, env = "ZASEKI_ROLE")]
    role: Option<Role>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    stripe: settings::Stripe,
    #[command(flatten)]
    link_services: LinkServices,
    /// The address and port to listen on
    #[arg(long, env = "ZASEKI_LISTEN", default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// The most connections that this app opens to PostgreSQL, besides eight for links and one probe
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
    /// Multiplies every token bucket, and an address's share of the live maps
    #[arg(long, env = "ZASEKI_RATE_SCALE", default_value = "1", value_parser = settings::rate_scale)]
    rate_scale: f64,
}

pub async fn run(options: Options) -> Result<()> {
    let (stop, metrics) = (shutdown::on_signal()?, telemetry::record_metrics()?);
    let Common { public_url, name, .. } = &options.common;
    let edge_seconds = options.link_services.edge_seconds()?;
    let (events, producer) = options.link_services.kafka_brokers()?.map(kafka::Producer::new).unzip();
    let (bundle, assets) = assets::load();
    let (state, kv, site) = options.state(bundle, events).await?;
    let (clicks, feeds) =
        (Arc::new(Counter::default()), live::Feeds::new(state.storefront.clone(), options.rate_scale, stop.clone()));

    let mut first_admin = None;
    if state.links.has_database() {
        // On the links' pool, so that a switch reaches an app whose own is full.
        flags::follow(state.storefront.flags.clone(), state.links.db.clone()).await?;
        // From now on the site's language is known, also in an outage.
        state.storefront.snapshots.site().await?;
        health_probe::watch_database(&state.db, state.health.clone(), stop.clone()).await?;
        let subscriber = kv::connect_to_listen(options.common.redis_url()?).await?;
        tokio::spawn(live::change_bus::hear(subscriber, state.storefront.changes.channel.clone(), feeds.clone()));
        // Asked first: once an app says that it listens, no outage may end it.
        first_admin = first_admin_link(&state.db, public_url).await?;
    }
    background::follow_changes(&state.links);
    regions::keep_in_step(state.links.clone(), site, stop.clone()).await?;
    tokio::spawn(tell_kv(state.clone()));
    let click_queue = ClickQueue::new(kv.clone(), site);
    let extras =
        Extras { kv, assets, clicks: clicks.clone(), edge_seconds, feeds: feeds.clone(), metrics, stop: stop.clone() };
    let routes = Routes::new(state.clone(), extras)?;

    let listener = connections::listen(options.listen)
        .with_context(|| format!("cannot listen on ZASEKI_LISTEN, {}", options.listen))?;
    let address = listener.local_addr()?;
    // On standard output, because the log must hold no token.
    println!("Listening on http://{address}");
    if let Some(link) = first_admin {
        println!("Create the first admin at {link}");
    }

    let (name, drained) = (name.clone().unwrap_or_else(|| format!("app at {address}")), CancellationToken::new());
    tracing::info!(name, %address, "the app is running");
    let serving = async {
        connections::serve(listener, routes, stop.clone()).await;
        drained.cancel();
    };
    let counted = CancellationToken::new();
    let producing = producer.map(|producer| tokio::spawn(producer.run(counted.clone())));
    let counting = async {
        background::send_clicks(&state.links, clicks, click_queue, drained.clone()).await;
        counted.cancel();
        OptionFuture::from(producing).await
    };
    futures::join!(
        serving,
        counting,
        telemetry::stay_registered(&state.processes, &name, || Some(probes::figures(&state, &feeds)), &stop),
    );
    // Waits for any write whose client has left.
    let _ = tokio::time::timeout(Duration::from_secs(3), state.db.close()).await;
    Ok(())
}

/// The changes of seats, and the count of requests.
async fn tell_kv(state: AppState) {
    let traffic = async {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let _ = state.traffic.send().await;
        }
    };
    futures::join!(live::change_bus::send(&state.storefront.changes), traffic);
}

pub async fn first_admin_link(db: &PgPool, public_url: &Url) -> Result<Option<String>> {
    let token = accounts::first_admin_token(db).await?;
    Ok(token.map(|token| format!("{public_url}auth/set-up?token={token}")))
}
