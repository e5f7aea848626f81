//! A picture, as the API shows it.

use app::request::{AppState, picture_url};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct Picture {
    /// It changes with the content. With `small` in place of its last part, it gives a copy for lists.
    url: String,
    width: u32,
    height: u32,
}

impl Picture {
    pub(super) fn of(app: &AppState, picture: &base::picture::Picture) -> Self {
        Self { url: picture_url(&app.links, picture), width: picture.width, height: picture.height }
    }
}
