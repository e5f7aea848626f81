//! `GET /{code}`. Plain axum: no session, no write, and on a hit in L1 no network.

pub mod background;
pub mod link_host;

use std::sync::Arc;

use app::{
    pages::links::landing,
    problem::Problem,
    web::{AppState, Path},
};
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use domain::links::{Code, Redirect, Status, clicks::Counter};

pub const PATHS: [&str; 2] = ["/{code}", "/{code}/"];

struct Redirects {
    app: AppState,
    clicks: Arc<Counter>,
}

pub fn router(app: AppState, clicks: Arc<Counter>) -> Router {
    let route = get(follow).fallback(refuse_method);
    let router = Router::new().route(PATHS[0], route.clone()).route(PATHS[1], route);
    router.with_state(Arc::new(Redirects { app, clicks }))
}

async fn follow(
    State(state): State<Arc<Redirects>>,
    name: Result<Path<String>, Problem>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let Redirects { app, clicks } = &*state;
    let name = name.map(|Path(name)| name).unwrap_or_default();
    let Ok(code) = name.strip_suffix('+').unwrap_or(&name).parse::<Code>() else {
        return landing::unknown(app);
    };
    let redirect = match app.links.resolver.resolve(&code).await {
        Ok(Some(redirect)) => redirect,
        Ok(None) => return landing::unknown(app),
        Err(error) => return landing::trouble(app, error.into()),
    };
    if redirect.status != Status::Active || redirect.has_expired() {
        return landing::gone(app, redirect.status);
    }
    if name.ends_with('+') {
        return landing::preview(app, &code, &redirect);
    }

    if app.links.resolver.counts_clicks() {
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        // Nobody follows a link with HEAD, and a browser that prefetches may never show it.
        let is_a_visit = method == Method::GET && !headers.contains_key("sec-purpose");
        clicks.count(&code, text(header::REFERER), if is_a_visit { text(header::USER_AGENT) } else { "" });
    }
    send_on(&redirect, uri.query())
}

/// These routes are outside the layer that words a bare refusal.
async fn refuse_method(State(state): State<Arc<Redirects>>) -> Response {
    let detail = "This address does not take that method.";
    landing::trouble(&state.app, Problem::new(405, "method_not_allowed", detail))
}

fn send_on(redirect: &Redirect, query: Option<&str>) -> Response {
    // Left to itself, a browser would keep a 301 for ever, out of the kill switch's reach.
    let (status, caching) = match redirect.permanent {
        true => (StatusCode::MOVED_PERMANENTLY, "private, max-age=60"),
        false => (StatusCode::FOUND, "no-store"),
    };
    let caching = [(header::CACHE_CONTROL, HeaderValue::from_static(caching))];
    (status, caching, [(header::LOCATION, redirect.location(query))]).into_response()
}
