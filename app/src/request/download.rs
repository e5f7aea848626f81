//! Answering with a file to save.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

/// `name` is ours, never a user's text.
pub fn download(name: &str, content_type: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, body).into_response()
}
