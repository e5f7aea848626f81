//! A show's picture or the site's logo, as a file.

use axum::{body::Bytes, extract::State, http::header, response::IntoResponse};

use crate::request::{AppState, Reply, paths};

pub async fn file(paths::Picture(digest, size): paths::Picture, State(app): State<AppState>) -> Reply {
    let file = app.storefront.snapshots.picture(&digest, size).await?;
    let for_good = "public, max-age=31536000, immutable".to_owned();
    let headers = [(header::CONTENT_TYPE, file.media_type), (header::CACHE_CONTROL, for_good)];
    Ok((headers, Bytes::from_owner(file.content)).into_response())
}
