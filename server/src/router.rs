//! Every route, and the layers that each request passes through.

use std::{
    collections::{BTreeSet, HashMap},
    io::Write,
    net::SocketAddr,
    sync::Arc,
};

use anyhow::Result;
use app::{
    pages::failure,
    request::{
        AppState, Audience, BODY_LIMIT, ClientAddress, NOT_TO_BE_CACHED, Policy, Right, Route, allow_forms_to, resend,
        session,
    },
};
use axum::{
    Extension, Router,
    extract::{ConnectInfo, DefaultBodyLimit, MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::{self, Next},
    response::Response,
};
use base::limits::Lane;
use hyper::body::Incoming;
use links::clicks::Counter;
use metrics_exporter_prometheus::PrometheusHandle;
use site::storefront;
use tokio_util::sync::CancellationToken;
use tower::{ServiceExt, util::MapRequestLayer};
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
    stripe_webhook,
    telemetry::{probes, requests},
};

/// What some routes need besides the `AppState`.
pub struct Extras {
    pub kv: fred::clients::Client,
    pub assets: Router,
    pub clicks: Arc<Counter>,
    /// How long a CDN may keep a redirect. None without one.
    pub edge_seconds: Option<u32>,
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
        let paths = table().into_iter().map(|(_, path, _)| path);
        Ok(Self {
            redirects: Redirects::new(state.clone(), extras.clicks.clone(), extras.edge_seconds),
            top_level: paths.filter(|path| redirects::name_in(path).is_some()).collect(),
            rest: layered(state, extras)?,
        })
    }

    /// A redirect passes no router and no layer.
    pub async fn answer(&self, mut request: Request<Incoming>, peer: SocketAddr) -> Response {
        let path = request.uri().path();
        if redirects::name_in(path).is_some() && !self.top_level.contains(path) {
            return self.redirects.answer(request, peer).await;
        }
        request.extensions_mut().insert(ConnectInfo(peer));
        let Ok(response) = Box::pin(self.rest.clone().oneshot(request)).await;
        response
    }
}

fn layered(state: AppState, extras: Extras) -> Result<Router> {
    let public_url = &state.links.generator.addresses.site;
    let sessions = SessionManagerLayer::new(RedisStore::with_prefix(extras.kv, "session:".to_owned()))
        .with_name(session::COOKIE)
        .with_secure(public_url.scheme() == "https")
        // Strict would show a link from a mail as signed out.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::days(30)));
    let csrf = CsrfLayer::new().add_trusted_origin(public_url.origin().ascii_serialization())?;
    let (mut site, mut policies) = (Router::new(), Policies::new());
    let is_served = |route: &Route| state.links.has_database() || api::LINK_PATHS.contains(&route.path.as_str());
    for Route { method, path, handler, policy } in routes().filter(is_served) {
        site = site.route(&path, handler);
        policies.entry(path).or_default().push((method, policy));
    }

    let policies = Arc::new(policies);

    // In each group, the first layer is the outermost.
    let site = site.fallback(StatusCode::NOT_FOUND).layer((
        MapRequestLayer::new(move |request| with_policy(&policies, request)),
        middleware::from_fn(requests::observe),
        middleware::map_response_with_state(state.clone(), allow_payment_page),
        middleware::from_fn_with_state(state.clone(), admission::admit),
        middleware::from_fn_with_state(state.clone(), note_address),
        middleware::from_fn_with_state(state.clone(), resend::answer_once),
        sessions,
        middleware::from_fn_with_state(state.clone(), failure::present),
        csrf,
        middleware::from_fn_with_state(state.clone(), admission::require_right),
        DefaultBodyLimit::max(BODY_LIMIT),
    ));
    let probes = probes::routes().into_iter().fold(Router::new(), |router, (path, probe)| router.route(path, probe));
    let probes = probes.layer((Extension(extras.metrics), Extension(extras.stop)));
    let dynamic = site.merge(probes).layer((
        middleware::from_fn_with_state(state.clone(), redirects::link_host::keep_pages_off),
        default_header(header::CACHE_CONTROL, NOT_TO_BE_CACHED),
        Extension(extras.feeds),
    ));
    Ok(extras.assets.merge(dynamic.with_state(state)).layer((
        default_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        default_header(header::REFERRER_POLICY, "same-origin"),
    )))
}

/// Every route but the assets. Probes and redirects are open to anyone and pass no lane, so they have no policy.
pub fn table() -> Vec<(Method, String, Option<Policy>)> {
    let open = probes::routes().map(|(path, _)| path).into_iter().chain(redirects::PATHS);
    let mut table: Vec<_> = routes().map(|route| (route.method, route.path, Some(route.policy))).collect();
    table.extend(open.map(|path| (Method::GET, path.to_owned(), None)));
    table.sort_by_key(|(method, path, _)| format!("{method} {path}"));
    table
}

pub fn print(with_policies: bool) -> std::io::Result<()> {
    let mut output = std::io::stdout().lock();
    for (method, path, policy) in table() {
        match policy.filter(|_| with_policies) {
            Some(Policy { lane, right, is_by_show, is_guarded, .. }) => {
                let by_show = if is_by_show { " by-show" } else { "" };
                let guarded = if is_guarded { " guarded" } else { "" };
                writeln!(output, "{method} {path} {} {right:?}{by_show}{guarded}", lane.name())?;
            }
            None => writeln!(output, "{method} {path}")?,
        }
    }
    Ok(())
}

fn routes() -> impl Iterator<Item = Route> {
    app::pages::routes().into_iter().chain(api::routes()).chain([live::route(), stripe_webhook::route()])
}

/// By the path as its routes declare it.
type Policies = HashMap<String, Vec<(Method, Policy)>>;

/// A request that matches no route is browsing, and gets a 404 or a 405.
fn with_policy(policies: &Policies, mut request: Request) -> Request {
    let method = if request.method() == Method::HEAD { &Method::GET } else { request.method() };
    let unmatched = |audience| Policy { audience, ..Policy::new(Lane::Browsing, Right::Anyone) };
    let policy = match request.extensions().get::<MatchedPath>().and_then(|path| policies.get(path.as_str())) {
        Some(here) => here.iter().find(|(its, _)| its == method).map_or(unmatched(here[0].1.audience), |found| found.1),
        // With no route to ask, only the prefix can tell whether the 404 should be JSON.
        None if request.uri().path().starts_with("/api/v1/") => unmatched(Audience::Programs),
        None if request.uri().path().starts_with("/api/") => unmatched(Audience::FormsAndIslands),
        None => unmatched(Audience::People),
    };
    request.extensions_mut().insert(policy);
    request
}

async fn note_address(ClientAddress(address): ClientAddress, request: Request, next: Next) -> Response {
    storefront::asked_from(address, next.run(request)).await
}

/// Browsers hold a form's redirect to `form-action` too, and the Pay button's leads to the provider.
async fn allow_payment_page(State(app): State<AppState>, mut response: Response) -> Response {
    if let Some(payments) = &app.storefront.payments {
        allow_forms_to(&mut response, &payments.page_origins());
    }
    response
}

fn default_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}
