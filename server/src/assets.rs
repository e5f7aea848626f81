//! The CSS, the wasm and the icon, which `build.rs` put inside the binary.

use app::request::Bundle;
use axum::Router;
use memory_serve::CacheControl;
use tower_http::services::ServeDir;

const EMBEDDED: &str = env!("ZASEKI_BUNDLE_FOLDER");

pub fn load() -> (Bundle, Router) {
    let embedded = memory_serve::load!().index_file(None).cache_control(CacheControl::Long).into_router();
    if std::env::var_os("LEPTOS_WATCH").is_some() {
        // The wasm is built beside the server then, not before it, so it is read from disk.
        let watched = embedded
            .route("/pkg/zaseki.css", staged("zaseki.css"))
            .route("/pkg/icon.svg", staged("icon.svg"))
            .nest_service("/pkg", ServeDir::new("target/watch/pkg"));
        return (Bundle { folder: "pkg", has_wasm: true }, watched);
    }
    let has_wasm = option_env!("ZASEKI_BUNDLE_HAS_WASM").is_some();
    if !has_wasm {
        tracing::warn!("this binary was built without the wasm bundle, so pages work as plain forms");
    }
    (Bundle { folder: EMBEDDED, has_wasm }, embedded)
}

fn staged(name: &str) -> axum::routing::MethodRouter {
    let path = format!("/{EMBEDDED}/{name}");
    axum::routing::get(async move || axum::response::Redirect::temporary(&path))
}
