//! Answering with a file to save.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use url::form_urlencoded;

/// Even at four bytes each, these fit in a file system's 255.
const MAX_LETTERS: usize = 60;

/// `name` may be anyone's text, followed by our own extension.
pub fn download(name: &str, content_type: &'static str, body: impl IntoResponse) -> Response {
    let headers = [(header::CONTENT_TYPE, content_type.to_owned()), (header::CONTENT_DISPOSITION, disposition(name))];
    (headers, body).into_response()
}

/// RFC 6266: a name that is not ASCII goes in `filename*`, after a stand-in for clients that do not read that.
fn disposition(name: &str) -> String {
    let name = file_name(name);
    let plain = format!("attachment; filename=\"{}\"", name.replace(|letter: char| !letter.is_ascii(), "_"));
    if name.is_ascii() {
        return plain;
    }
    let encoded = String::from_iter(form_urlencoded::byte_serialize(name.as_bytes())).replace('+', "%20");
    format!("{plain}; filename*=UTF-8''{encoded}")
}

/// Without what a file system forbids, a browser would decode, or would turn the extension around.
fn file_name(name: &str) -> String {
    let is_unsafe = |letter: char| {
        letter.is_control()
            || r#"/\:*?"<>|%"#.contains(letter)
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = name.replace(is_unsafe, "_");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let stem: String = stem.trim_matches(['.', ' ']).chars().take(MAX_LETTERS).collect();
    format!("{}{extension}", if stem.is_empty() { "_" } else { &stem })
}
