//! Shows.

use app::web::AppState;
use axum::{Json, extract::State, http::StatusCode};
use domain::inventory::show;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Answer, caller::Caller};

#[derive(Deserialize, ToSchema)]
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
#[utoipa::path(post, path = "/api/v1/shows", operation_id = "create_show", responses((status = 201, description = "Created", body = Show)))]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Json(new): Json<NewShow>,
) -> Answer<(StatusCode, Json<Show>)> {
    let show = show::create(&app.db, actor, &new.title, &new.description.unwrap_or_default()).await?;
    Ok((StatusCode::CREATED, Json(Show { id: show.id.to_string(), title: show.title, description: show.description })))
}
