//! `GET /{code}`: no session, and unless the link has a gate, no write and on a hit in L1 no network.

pub mod background;
mod gate;
pub mod link_host;
pub mod regions;

use std::{net::SocketAddr, panic::AssertUnwindSafe, sync::Arc, time::Instant};

use app::{
    pages::links::landing,
    request::{
        AppState, Audience, ClientAddress, NOT_TO_BE_CACHED,
        language::{self, Preference},
    },
};
use axum::{
    http::{HeaderName, HeaderValue, Method, Request, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use base::{flags::Flag, limits::Caller};
use futures::FutureExt;
use hyper::body::Incoming;
use links::{Code, Redirect, Status, clicks::Counter, edge::Keeping};
use percent_encoding::percent_decode_str;

use crate::telemetry::requests::{self, Meter, REDIRECTS};

pub const PATHS: [&str; 2] = ["/{code}", "/{code}/"];

/// All but the first slash of a path that has the shape of a short link: one segment, or a code with a slash in
/// what is stuck to it.
pub fn name_in(path: &str) -> Option<&str> {
    let name = path.strip_prefix('/')?;
    let name = name.strip_suffix('/').unwrap_or(name);
    let is_a_link = || Code::in_path(&percent_decode_str(name).decode_utf8_lossy()).is_some();
    (!name.is_empty() && (!name.contains('/') || is_a_link())).then_some(name)
}

pub struct Redirects {
    app: AppState,
    clicks: Arc<Counter>,
    edge_seconds: Option<u32>,
    usual: Meter,
}

impl Redirects {
    pub fn new(app: AppState, clicks: Arc<Counter>, edge_seconds: Option<u32>) -> Self {
        Self { app, clicks, edge_seconds, usual: Meter::new(PATHS[0].into(), "GET", StatusCode::FOUND) }
    }

    pub async fn answer(&self, request: Request<Incoming>, peer: SocketAddr) -> Response {
        let (began, (head, body)) = (Instant::now(), request.into_parts());
        let password = if head.method == Method::POST { Box::pin(gate::password_in(body)).await } else { None };
        // A panic must be counted as a failure, or a canary would pass a release in which every redirect has one.
        let response = AssertUnwindSafe(self.follow(&Visit { head: &head, peer, password })).catch_unwind().await;
        let response = response.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response());
        let (status, took) = (response.status(), began.elapsed());
        REDIRECTS.add(status, took);
        match (&head.method, status) {
            (&Method::GET, StatusCode::FOUND) => self.usual.add(took),
            (method, _) => Meter::new(PATHS[0].into(), requests::known(method.as_str()), status).add(took),
        }
        response
    }

    async fn follow(&self, visit: &Visit<'_>) -> Response {
        let app = &self.app;
        if !matches!(visit.head.method, Method::GET | Method::HEAD) && visit.password.is_none() {
            return ([(header::ALLOW, "GET,HEAD")], self.page(visit, || landing::wrong_method(app))).into_response();
        }
        let name = percent_decode_str(name_in(visit.head.uri.path()).unwrap_or_default()).decode_utf8_lossy();
        let Some((mut code, rest)) = Code::in_path(&name) else {
            return self.page(visit, || landing::unknown(app));
        };
        let mut found = app.links.resolver.follow(&mut code).await;
        if matches!(found, Ok(None))
            && let Some(visible) = code.visible_part()
        {
            code = visible;
            found = app.links.resolver.follow(&mut code).await;
        }
        let redirect = match found {
            Ok(Some(redirect)) => redirect,
            Ok(None) => return self.page(visit, || landing::unknown(app)),
            Err(error) => return self.page(visit, || landing::trouble(app, error.into())),
        };
        if redirect.status != Status::Active || redirect.has_expired() {
            return self.page(visit, || landing::gone(app, redirect.status));
        }
        let is_preview = rest.starts_with('+') || rest.ends_with('+');
        if redirect.has_gate || visit.password.is_some() {
            return Box::pin(self.through_the_gate(visit, &code, is_preview)).await;
        }
        if is_preview {
            return self.page(visit, || landing::preview(app, &code, &redirect));
        }
        self.count(visit, &code, visit.header(header::REFERER));
        self.send_on(&code, &redirect, visit.head.uri.query())
    }

    fn count(&self, visit: &Visit, code: &Code, referrer: &str) {
        if self.app.links.flags.is_on(Flag::ClickCounting, || visit.caller(&self.app).key()) {
            self.clicks.count(code, referrer, if visit.is_a_glance() { "" } else { visit.header(header::USER_AGENT) });
        }
    }

    fn send_on(&self, code: &Code, redirect: &Redirect, query: Option<&str>) -> Response {
        // Left to itself, a browser would keep a 301 for ever, out of the kill switch's reach.
        let (status, in_a_browser, without_an_edge) = match redirect.permanent {
            true => (StatusCode::MOVED_PERMANENTLY, 60, "private, max-age=60"),
            false => (StatusCode::FOUND, 0, NOT_TO_BE_CACHED),
        };
        let location = [(header::LOCATION, redirect.location(query))];
        match self.edge_seconds.and_then(|seconds| Keeping::of(&self.app.links.resolver, code, redirect, seconds)) {
            Some(Keeping { seconds, tag }) => {
                let caching = format!("public, max-age={in_a_browser}, s-maxage={seconds}");
                (status, [("cache-control", caching), ("surrogate-key", tag)], location).into_response()
            }
            None => {
                (status, [(header::CACHE_CONTROL, HeaderValue::from_static(without_an_edge))], location).into_response()
            }
        }
    }

    /// Only a page has a language, so a redirect does not spend time on finding it.
    fn page(&self, visit: &Visit, draw: impl FnOnce() -> Response) -> Response {
        let language = Preference::of(&visit.head.headers, Audience::People, self.app.site_language());
        language.during(|| language::label(draw()))
    }
}

struct Visit<'a> {
    head: &'a Parts,
    peer: SocketAddr,
    /// Only if it is the form of the gate's page. Empty if that asked for none.
    password: Option<String>,
}

impl Visit<'_> {
    fn header(&self, name: HeaderName) -> &str {
        self.head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    /// Nobody follows a link with HEAD, and a browser that prefetches may never show it.
    fn is_a_glance(&self) -> bool {
        self.head.method == Method::HEAD || self.head.headers.contains_key("sec-purpose")
    }

    fn caller(&self, app: &AppState) -> Caller {
        Caller { actor: None, address: ClientAddress::of(app, self.peer, &self.head.headers).0 }
    }
}
