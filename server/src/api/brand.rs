//! The site's name, colour and logo.

use app::request::{AppState, Json};
use axum::extract::State;
use base::{colour::Colour, site_settings};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Answer, caller::Caller, picture::Picture};

#[derive(Serialize, ToSchema)]
pub struct Brand {
    name: String,
    /// As it was chosen. Pages use the nearest shades of it that can be read.
    colour: String,
    logo: Option<Picture>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BrandChanges {
    /// Up to 100 characters.
    name: Option<String>,
    /// Such as `#9e1b32`.
    colour: Option<String>,
}

/// The site's name, colour and logo
#[utoipa::path(
    get, path = "/api/v1/site", operation_id = "get_site", security(()),
    responses((status = 200, description = "As they stand", body = Brand)),
)]
pub async fn get(State(app): State<AppState>) -> Answer<Json<Brand>> {
    let site = site_settings::load(&app.db).await?;
    let logo = site.logo.map(|logo| Picture::of(&app, &logo));
    Ok(Json(Brand { name: site.name, colour: site.colour.to_string(), logo }))
}

/// Change the site's name or colour
///
/// For admins.
#[utoipa::path(
    patch, path = "/api/v1/site", operation_id = "change_site",
    responses((status = 200, description = "As they now stand", body = Brand)),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Json(changes): Json<BrandChanges>,
) -> Answer<Json<Brand>> {
    let colour = changes.colour.as_deref().map(Colour::parse).transpose()?;
    site_settings::rebrand(&app.db, actor, changes.name.as_deref(), colour).await?;
    get(State(app)).await
}
