//! A show's picture, and the site's logo.

use app::{
    problem::Problem,
    request::{AppState, Json, Path, UPLOAD_LIMIT},
};
use axum::{
    body::{Body, to_bytes},
    extract::State,
    response::Response,
};
use base::{actor::Actor, ids::ShowId};
use site::pictures::{self, Subject};

use super::{
    Answer,
    brand::{self, Brand},
    caller::Caller,
    shows::{self, Show},
};

async fn receive(app: &AppState, actor: Actor, of: Subject, body: Body) -> Answer<bool> {
    let file = to_bytes(body, UPLOAD_LIMIT).await.map_err(|_| Problem::too_large())?;
    Ok(pictures::upload(&app.db, actor, of, file).await?)
}

/// Set a show's picture
///
/// The body is a JPEG, PNG or WebP file of up to 32 MB and 40 megapixels. For operators.
#[utoipa::path(
    put, path = "/api/v1/shows/{id}/picture", operation_id = "set_show_picture", params(("id" = String, Path)),
    request_body(content(("image/jpeg"), ("image/png"), ("image/webp"))),
    responses((status = 200, description = "The show", body = Show)),
)]
pub async fn set_for_show(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<ShowId>,
    body: Body,
) -> Answer<Response> {
    receive(&app, actor, Subject::Show(id), body).await?;
    shows::shown(&app, actor, id).await
}

/// Remove a show's picture
///
/// For operators.
#[utoipa::path(
    delete, path = "/api/v1/shows/{id}/picture", operation_id = "remove_show_picture", params(("id" = String, Path)),
    responses((status = 200, description = "The show", body = Show)),
)]
pub async fn remove_from_show(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<ShowId>,
) -> Answer<Response> {
    pictures::set(&app.db, actor, Subject::Show(id), None).await?;
    shows::shown(&app, actor, id).await
}

/// Set the site's logo
///
/// The body is a JPEG, PNG or WebP file of up to 32 MB and 40 megapixels. For admins.
#[utoipa::path(
    put, path = "/api/v1/site/logo", operation_id = "set_logo",
    request_body(content(("image/jpeg"), ("image/png"), ("image/webp"))),
    responses((status = 200, description = "The site", body = Brand)),
)]
pub async fn set_logo(State(app): State<AppState>, Caller(actor): Caller, body: Body) -> Answer<Json<Brand>> {
    receive(&app, actor, Subject::Logo, body).await?;
    brand::get(State(app)).await
}

/// Remove the site's logo
///
/// For admins.
#[utoipa::path(
    delete, path = "/api/v1/site/logo", operation_id = "remove_logo",
    responses((status = 200, description = "The site", body = Brand)),
)]
pub async fn remove_logo(State(app): State<AppState>, Caller(actor): Caller) -> Answer<Json<Brand>> {
    pictures::set(&app.db, actor, Subject::Logo, None).await?;
    brand::get(State(app)).await
}
