//! `GET /{code}`: no session, no write, and on a hit in L1 no network.

pub mod background;
pub mod link_host;

use std::{sync::Arc, time::Instant};

use app::{
    pages::links::landing,
    request::{
        AppState, Audience,
        language::{self, Preference},
    },
};
use axum::{
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use links::{Code, Redirect, Status, clicks::Counter};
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
    usual: Meter,
}

impl Redirects {
    pub fn new(app: AppState, clicks: Arc<Counter>) -> Self {
        Self { app, clicks, usual: Meter::new(PATHS[0].into(), "GET", StatusCode::FOUND) }
    }

    pub async fn answer(&self, name: &str, method: &Method, query: Option<&str>, headers: &HeaderMap) -> Response {
        let began = Instant::now();
        let response = self.follow(&percent_decode_str(name).decode_utf8_lossy(), method, query, headers).await;
        let (status, took) = (response.status(), began.elapsed());
        REDIRECTS.add(status, took);
        match (method, status) {
            (&Method::GET, StatusCode::FOUND) => self.usual.add(took),
            _ => Meter::new(PATHS[0].into(), requests::known(method.as_str()), status).add(took),
        }
        response
    }

    async fn follow(&self, name: &str, method: &Method, query: Option<&str>, headers: &HeaderMap) -> Response {
        let app = &self.app;
        if !matches!(*method, Method::GET | Method::HEAD) {
            return ([(header::ALLOW, "GET,HEAD")], self.page(headers, || landing::wrong_method(app))).into_response();
        }
        let Some((mut code, rest)) = Code::in_path(name) else {
            return self.page(headers, || landing::unknown(app));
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
            Ok(None) => return self.page(headers, || landing::unknown(app)),
            Err(error) => return self.page(headers, || landing::trouble(app, error.into())),
        };
        if redirect.status != Status::Active || redirect.has_expired() {
            return self.page(headers, || landing::gone(app, redirect.status));
        }
        if rest.starts_with('+') || rest.ends_with('+') {
            return self.page(headers, || landing::preview(app, &code, &redirect));
        }

        if app.links.resolver.counts_clicks() {
            let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
            // Nobody follows a link with HEAD, and a browser that prefetches may never show it.
            let is_a_visit = method == Method::GET && !headers.contains_key("sec-purpose");
            self.clicks.count(&code, text(header::REFERER), if is_a_visit { text(header::USER_AGENT) } else { "" });
        }
        send_on(&redirect, query)
    }

    /// Only a page has a language, so a redirect does not spend time on finding it.
    fn page(&self, headers: &HeaderMap, draw: impl FnOnce() -> Response) -> Response {
        Preference::of(headers, Audience::People, self.app.site_language()).during(|| language::label(draw()))
    }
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
