//! Shows.

use app::request::{AppState, Json};
use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use ticketing::programme::show;
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewShow {
    title: String,
    description: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Show {
    id: String,
    title: String,
    description: String,
}

/// Create a show
///
/// For operators.
#[utoipa::path(post, path = "/api/v1/shows", operation_id = "create_show", params(Key), responses((status = 201, description = "Created", body = Show)))]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Key(key): Key,
    Json(new): Json<NewShow>,
) -> Answer<Response> {
    let made =
        show::create_once(&app.db, actor, key.as_ref(), &new.title, &new.description.unwrap_or_default()).await?;
    let show = made.record;
    Ok(created(made.replayed, Show { id: show.id.to_string(), title: show.title, description: show.description }))
}
