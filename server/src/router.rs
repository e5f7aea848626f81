//! Every route, and the layers that each request passes through.

use std::sync::Arc;

use anyhow::Result;
use app::{
    problem::Problem,
    web::{AppState, BODY_LIMIT, Route, failure},
};
use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware,
};
use domain::Error;
use domain::links::clicks::Counter;
use tower_http::{csrf::CsrfLayer, set_header::SetResponseHeaderLayer};
use tower_sessions::{
    Expiry, SessionManagerLayer,
    cookie::{SameSite, time::Duration},
};
use tower_sessions_redis_store::RedisStore;

use crate::{admission, api, live, redirects};

pub fn build(
    state: AppState,
    kv: fred::clients::Client,
    assets: Router,
    clicks: Arc<Counter>,
    feeds: Arc<live::Feeds>,
) -> Result<Router> {
    let public_url = &state.links.mint.addresses.site;
    let sessions = SessionManagerLayer::new(RedisStore::with_prefix(kv, "session:".to_owned()))
        .with_name("zaseki")
        .with_secure(public_url.scheme() == "https")
        // Strict would show a link from a mail as signed out.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::days(30)));
    let csrf = CsrfLayer::new().add_trusted_origin(public_url.origin().ascii_serialization())?;

    // The last layer is the outermost.
    let router = (routes()
        .fold(api::router().into(), |router: Router<_>, route| router.route(route.path, route.handler)))
    .fallback(StatusCode::NOT_FOUND)
    .layer(DefaultBodyLimit::max(BODY_LIMIT))
    .layer(Extension(feeds))
    .layer(csrf)
    .layer(middleware::from_fn_with_state(state.clone(), failure::present))
    .layer(sessions)
    .layer(middleware::from_fn_with_state(state.clone(), admission::admit))
    .merge(health().fold(Router::new(), |router, route| router.route(route.path, route.handler)))
    .layer(default_header(header::CACHE_CONTROL, "no-store"))
    .layer(middleware::from_fn_with_state(state.clone(), redirects::link_host::keep_pages_off))
    .with_state(state.clone());
    Ok(assets
        .merge(router)
        .layer(default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(default_header(header::REFERRER_POLICY, "same-origin"))
        // Outside every layer.
        .merge(redirects::router(state, clicks)))
}

/// "GET /bookings/{id}" and so on, for all but the assets.
pub fn table() -> Vec<String> {
    let mut table: Vec<_> = routes().chain(health()).map(|route| format!("{} {}", route.method, route.path)).collect();
    table.extend(api::table());
    table.extend(redirects::PATHS.map(|path| format!("GET {path}")));
    table.sort();
    table
}

fn routes() -> impl Iterator<Item = Route> {
    let plain = [
        live::route(),
        Route::post("/shorten", api::links::create),
        Route::post("/api/shorten", api::links::create),
        Route::get("/api/v1/openapi.json", api::document),
    ];
    app::pages::routes().into_iter().chain(plain)
}

/// Outside admission control: a busy app is a healthy one.
fn health() -> impl Iterator<Item = Route> {
    [Route::get("/healthz", async || "alive"), Route::get("/readyz", ready)].into_iter()
}

/// Whatever keeps the app from its data, the answer is "not ready".
async fn ready(State(state): State<AppState>) -> Result<&'static str, Problem> {
    domain::site::load(&state.db).await.map_err(|error| match error {
        Error::Internal(cause) => Error::Unavailable(cause),
        error => error,
    })?;
    Ok("ready")
}

fn default_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}
