//! What all requests share.

use std::sync::Arc;

use domain::{limits::Limiter, links::Links};
use ipnet::IpNet;
use sqlx::PgPool;

#[derive(Clone)]
pub struct AppState {
    pub db: PgPool,
    pub links: Arc<Links>,
    pub limiter: Arc<Limiter>,
    /// Only these are believed about a client's address.
    pub trusted_proxies: Arc<[IpNet]>,
    pub bundle: Arc<Bundle>,
}

/// Where the built assets are served.
pub struct Bundle {
    /// Such as `pkg/3fa9c2`. The name changes with the contents.
    pub folder: &'static str,
    /// Without the wasm, pages work as plain forms.
    pub has_wasm: bool,
}
