//! What all requests share.

use std::sync::Arc;

use base::{
    health::Health,
    limits::{Lanes, traffic::Traffic},
    messages::Language,
};
use ipnet::IpNet;
use links::Links;
use site::{process_registry::ProcessRegistry, storefront::Storefront, webhooks::Reach};
use sqlx::PgPool;

#[derive(Clone)]
pub struct AppState(pub Arc<Shared>);

impl std::ops::Deref for AppState {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

pub struct Shared {
    /// Closed in an app that serves links alone.
    pub db: PgPool,
    pub storefront: Arc<Storefront>,
    pub links: Arc<Links>,
    pub lanes: Lanes,
    pub traffic: Traffic,
    pub health: Arc<Health>,
    pub processes: ProcessRegistry,
    /// Only these are believed about a client's address.
    pub trusted_proxies: Vec<IpNet>,
    pub webhook_reach: Reach,
    pub bundle: Bundle,
}

impl Shared {
    /// As last read, so that it is known without the database.
    pub fn site_language(&self) -> Language {
        let terms = self.links.terms_in_place_of_database();
        terms.map_or_else(|| self.storefront.snapshots.site_language(), |terms| terms.language())
    }
}

/// Where the built assets are served.
pub struct Bundle {
    /// Such as `pkg/3fa9c2`. The name changes with the contents.
    pub folder: &'static str,
    /// Without the wasm, pages work as plain forms.
    pub has_wasm: bool,
}
