//! What all requests share.

use std::sync::Arc;

use sqlx::PgPool;

#[derive(Clone)]
pub struct AppState {
    pub db: PgPool,
    pub bundle: Arc<Bundle>,
}

/// Where the built assets are served.
pub struct Bundle {
    /// Such as `pkg/3fa9c2`. The name changes with the contents.
    pub folder: &'static str,
    /// Without the wasm, pages work as plain forms.
    pub has_wasm: bool,
}
