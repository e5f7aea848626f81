//! Every route, and the layers that each request passes through.

use std::{collections::BTreeSet, net::SocketAddr, sync::Arc};

use anyhow::Result;
use app::web::{AppState, BODY_LIMIT, Route, failure};
use axum::{
    Extension, Router,
    extract::{ConnectInfo, DefaultBodyLimit, Request},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware,
    response::Response,
};
use domain::links::clicks::Counter;
use hyper::body::Incoming;
use metrics_exporter_prometheus::PrometheusHandle;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;
use tower_http::{csrf::CsrfLayer, set_header::SetResponseHeaderLayer};
use tower_sessions::{
    Expiry, SessionManagerLayer,
    cookie::{SameSite, time::Duration},
};
use tower_sessions_redis_store::RedisStore;

use crate::{
    admission, api,
    live::{self, Feeds},
    redirects::{self, Redirects},
    telemetry::{probes, requests},
};

/// What some routes need besides the `AppState`.
pub struct Extras {
    pub kv: fred::clients::Client,
    pub assets: Router,
    pub clicks: Arc<Counter>,
    pub feeds: Arc<Feeds>,
    pub metrics: Arc<PrometheusHandle>,
    pub stop: CancellationToken,
}

pub struct Routes {
    redirects: Redirects,
    /// Such as `/bookings`. Any other path of one segment is a short link.
    top_level: BTreeSet<String>,
    rest: Router,
}

impl Routes {
    pub fn new(state: AppState, extras: Extras) -> Result<Self> {
        let paths = table().into_iter().filter_map(|route| Some(route.split_once(' ')?.1.to_owned()));
        Ok(Self {
            redirects: Redirects::new(state.clone(), extras.clicks.clone()),
            top_level: paths.filter(|path| redirects::name_in(path).is_some()).collect(),
            rest: layered(state, extras)?,
        })
    }

    /// A redirect passes no router and no layer.
    pub async fn answer(&self, mut request: Request<Incoming>, peer: SocketAddr) -> Response {
        let path = request.uri().path();
        if let Some(name) = redirects::name_in(path).filter(|_| !self.top_level.contains(path)) {
            return self.redirects.answer(name, request.method(), request.uri().query(), request.headers()).await;
        }
        request.extensions_mut().insert(ConnectInfo(peer));
        let Ok(response) = Box::pin(self.rest.clone().oneshot(request)).await;
        response
    }
}

fn layered(state: AppState, extras: Extras) -> Result<Router> {
    let public_url = &state.links.mint.addresses.site;
    let sessions = SessionManagerLayer::new(RedisStore::with_prefix(extras.kv, "session:".to_owned()))
        .with_name("zaseki")
        .with_secure(public_url.scheme() == "https")
        // Strict would show a link from a mail as signed out.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::days(30)));
    let csrf = CsrfLayer::new().add_trusted_origin(public_url.origin().ascii_serialization())?;
    let add = |router: Router<_>, route: Route| router.route(route.path, route.handler);

    // In each group, the first layer is the outermost.
    let site = routes().fold(api::router().into(), add).fallback(StatusCode::NOT_FOUND).layer((
        middleware::from_fn(requests::observe),
        middleware::from_fn_with_state(state.clone(), admission::admit),
        sessions,
        middleware::from_fn_with_state(state.clone(), failure::present),
        csrf,
        DefaultBodyLimit::max(BODY_LIMIT),
    ));
    let probes = probes::routes().fold(Router::new(), add).layer((Extension(extras.metrics), Extension(extras.stop)));
    let dynamic = site.merge(probes).layer((
        middleware::from_fn_with_state(state.clone(), redirects::link_host::keep_pages_off),
        default_header(header::CACHE_CONTROL, "no-store"),
        Extension(extras.feeds),
    ));
    Ok(extras.assets.merge(dynamic.with_state(state)).layer((
        default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        default_header(header::REFERRER_POLICY, "same-origin"),
    )))
}

/// "GET /bookings/{id}" and so on, for all but the assets.
pub fn table() -> Vec<String> {
    let routes = routes().chain(probes::routes());
    let mut table: Vec<_> = routes.map(|route| format!("{} {}", route.method, route.path)).collect();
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

fn default_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}
