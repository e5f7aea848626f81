//! Reading one cookie.

use axum::http::{HeaderMap, header};
use tower_sessions::cookie::Cookie;

pub fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
    lines
        .flat_map(Cookie::split_parse)
        .flatten()
        .find(|cookie| cookie.name() == name)
        .map(|found| found.value().to_owned())
}
