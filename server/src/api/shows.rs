//! Shows, and the categories that each has in a hall.

use std::collections::BTreeMap;

use app::request::{AppState, Json, Path};
use axum::{extract::State, response::Response};
use base::{
    Error,
    ids::{SeatId, ShowId},
    messages::Translated,
    msg,
};
use serde::{Deserialize, Serialize};
use ticketing::{
    box_office::repaint::{Paint, repaint},
    programme::show,
};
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
    /// By language, such as `en`. A reader whose language has none gets `title`.
    title_translations: Option<BTreeMap<String, String>>,
    description_translations: Option<BTreeMap<String, String>>,
}

#[derive(Serialize, ToSchema)]
pub struct Show {
    id: String,
    title: String,
    description: String,
    title_translations: BTreeMap<String, String>,
    description_translations: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Categories {
    hall_id: String,
    /// Seat id to category, for the seats that differ from the hall's own.
    #[schema(value_type = BTreeMap<String, String>)]
    seats: BTreeMap<i64, String>,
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
    let translated =
        |text, translations: Option<_>| Translated { text, translations: translations.unwrap_or_default() };
    let title = translated(new.title, new.title_translations);
    let description = translated(new.description.unwrap_or_default(), new.description_translations);
    let made = show::create_once(&app.db, actor, key.as_ref(), &title, &description).await?;
    let show::Show { id, title, description, .. } = made.record;
    let show = Show {
        id: id.to_string(),
        title: title.text,
        description: description.text,
        title_translations: title.translations,
        description_translations: description.translations,
    };
    Ok(created(made.replayed, show))
}

/// Set a show's categories in a hall
///
/// All its dates there share them, and no other show is touched. A seat that is not named gets the hall's category.
/// For operators.
#[utoipa::path(
    put, path = "/api/v1/shows/{id}/categories", operation_id = "set_categories", params(("id" = String, Path)),
    responses((status = 200, description = "Set", body = Categories)),
)]
pub async fn set_categories(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<ShowId>,
    Json(new): Json<Categories>,
) -> Answer<Json<Categories>> {
    let hall = new.hall_id.parse().map_err(|_| Error::invalid("hall_id", msg!("not-found", kind = "hall")))?;
    let seats = new.seats.iter().map(|(&seat, category)| (SeatId(seat), category.clone()));
    repaint(&app.db, actor, id, hall, None, &Paint::OverTheHall(seats.collect())).await?;
    Ok(Json(new))
}
