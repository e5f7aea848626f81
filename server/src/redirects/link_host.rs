//! When short links have a host of their own, that host shows no pages: it sends people to the site. So does an
//! app that serves links alone.

use app::request::AppState;
use axum::{
    extract::{Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

pub async fn keep_pages_off(State(app): State<AppState>, request: Request, next: Next) -> Response {
    let addresses = &app.links.generator.addresses;
    let is_link_host = addresses.links.authority() != addresses.site.authority()
        && request
            .headers()
            .get(header::HOST)
            .is_some_and(|host| host.as_bytes().eq_ignore_ascii_case(addresses.links.authority().as_bytes()));
    let path = request.uri().path();
    let is_for_programs =
        path.starts_with("/api/") || ["/shorten", "/healthz", "/readyz", "/readyz/links"].contains(&path);
    // Its lb may stand for the site's host too, and would send the visitor back.
    let is_on_the_site = request.headers().get(header::HOST).is_some_and(|host| host == addresses.site.authority());
    let has_no_pages = is_link_host || !app.links.has_database() && !is_on_the_site && path != "/metrics";
    if !has_no_pages || is_for_programs {
        return next.run(request).await;
    }
    let rest = request.uri().path_and_query().map_or("/", |rest| rest.as_str());
    Redirect::temporary(&format!("{}{rest}", addresses.site.origin().ascii_serialization())).into_response()
}
