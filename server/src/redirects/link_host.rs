//! When short links have a host of their own, that host shows no pages: it sends people to the site.

use app::request::AppState;
use axum::{
    extract::{Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

pub async fn keep_pages_off(State(app): State<AppState>, request: Request, next: Next) -> Response {
    let addresses = &app.links.mint.addresses;
    let is_link_host = addresses.links.authority() != addresses.site.authority()
        && request
            .headers()
            .get(header::HOST)
            .is_some_and(|host| host.as_bytes().eq_ignore_ascii_case(addresses.links.authority().as_bytes()));
    let path = request.uri().path();
    let is_for_programs = path.starts_with("/api/") || ["/shorten", "/healthz", "/readyz"].contains(&path);
    if !is_link_host || is_for_programs {
        return next.run(request).await;
    }
    let rest = request.uri().path_and_query().map_or("/", |rest| rest.as_str());
    Redirect::temporary(&format!("{}{rest}", addresses.site.origin().ascii_serialization())).into_response()
}
