//! Connecting an app to the parts that its role needs.

use std::sync::Arc;

use anyhow::{Context, Result};
use app::request::{AppState, Bundle, Shared};
use base::{
    health::{Health, Part},
    limits::{Lanes, traffic::Traffic},
};
use fred::prelude::Client;
use links::{Addresses, Links, Resolver, events::Events, store::Stores};
use site::{payments::Payments, process_registry::ProcessRegistry, storefront::Storefront};
use sqlx::{PgPool, postgres::PgConnectOptions};
use uuid::Uuid;

use super::{Options, Role};
use crate::{health_probe, kv, redirects::regions};

/// For following links, and as many again for making them. Neither can starve bookings.
const LINK_CONNECTIONS: u32 = 4;

struct Parts {
    db: PgPool,
    kv: Client,
    site: Uuid,
    links: Links,
    for_following: Stores,
    payments: Option<Payments>,
}

impl Options {
    /// With kv, and the site's id.
    pub(super) async fn state(&self, bundle: Bundle, events: Option<Events>) -> Result<(AppState, Client, Uuid)> {
        let Parts { db, kv, site, links, for_following, payments } = match self.role {
            None => self.all_parts().await?,
            Some(Role::Links) => self.parts_for_links().await?,
        };
        let cache = kv::connect_to_cache(self.cache_url.as_deref().map_or_else(|| self.common.redis_url(), Ok)?)?;
        let health = Arc::new(Health::default());
        health_probe::watch_redis(Part::Kv, kv.clone(), health.clone());
        health_probe::watch_redis(Part::Cache, cache.clone(), health.clone());
        let mut storefront = Storefront::new(db.clone(), &kv, site, self.rate_scale).with_payments(payments);
        storefront.flags = links.flags.clone();
        let links = Links {
            events,
            web_risk: self.link_services.web_risk(&self.common.public_url)?,
            resolver: Resolver::open(for_following, cache, site).await?.minding(health.clone()),
            ..links
        };
        let shared = Shared {
            db,
            links: Arc::new(links),
            webhook_reach: self.common.webhook_reach(),
            storefront: Arc::new(storefront),
            lanes: Lanes::new(self.database_connections),
            traffic: Traffic::new(kv.clone(), site),
            trusted_proxies: self.trusted_proxies.clone(),
            processes: ProcessRegistry::new(kv.clone(), site),
            health,
            bundle,
        };
        Ok((AppState(Arc::new(shared)), kv, site))
    }

    async fn all_parts(&self) -> Result<Parts> {
        let (database, account) = (self.common.database()?, self.stripe.account()?);
        let db = database.open_migrated(self.database_connections).await?;
        let (kv, site) = (kv::connect(self.common.redis_url()?).await?, base::site_settings::load(&db).await?.id);
        let for_making = database.open(LINK_CONNECTIONS).await?;
        let stores = self.common.link_store.open(&for_making).await?;
        let payments = |account| Payments::new(db.clone(), &kv, site, self.common.public_url.clone(), account);
        Ok(Parts {
            payments: account.map(payments).transpose()?,
            for_following: stores.with_pool(database.open(LINK_CONNECTIONS).await?),
            links: Links::open(for_making, stores, self.addresses()).await?,
            db,
            kv,
            site,
        })
    }

    /// It keeps only token buckets in kv, so its cache will do for that, and it can start without either.
    async fn parts_for_links(&self) -> Result<Parts> {
        let kv = self.common.redis_url().ok().or(self.cache_url.as_deref());
        let kv = kv::connect_to_cache(kv.context("--role links needs ZASEKI_CACHE_URL or REDIS_URL")?)?;
        let db = base::database::pool(PgConnectOptions::new(), 1);
        db.close().await;
        let stores = self.common.link_store.open_without_database(&db).await?;
        let links = Links::open(db.clone(), stores.clone(), self.addresses()).await?;
        Ok(Parts {
            site: regions::first_terms(&links).await?.site,
            db,
            kv,
            links,
            for_following: stores,
            payments: None,
        })
    }

    fn addresses(&self) -> Addresses {
        let site = self.common.public_url.clone();
        Addresses { links: self.link_url.clone().unwrap_or_else(|| site.clone()), site }
    }
}
