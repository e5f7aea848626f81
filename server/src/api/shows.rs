//! Shows, and the categories that each has in a hall.

use std::collections::BTreeMap;

use app::request::{AppState, Json, Path};
use axum::{extract::State, response::Response};
use base::{
    Error,
    actor::Actor,
    ids::{SeatId, ShowId},
    messages::Translated,
    msg,
};
use serde::{Deserialize, Serialize};
use ticketing::{
    box_office::repaint::{Paint, repaint},
    programme::{listing, show, show::Words},
};
use utoipa::ToSchema;

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
    patch::{IfMatch, tagged},
    picture::Picture,
};

type Translations = BTreeMap<String, String>;

/// In a change, what is left out stays as it is, "" empties a text, and translations are replaced as a whole.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewShow {
    /// Up to 200 characters. A new show needs one.
    title: Option<String>,
    /// Markdown, up to 5,000 characters.
    description: Option<String>,
    /// A credit on each line, such as `Part: Name`. Up to 2,000 characters.
    cast: Option<String>,
    /// In words, up to 100 characters.
    running_time: Option<String>,
    /// By language, such as `en`. A reader whose language has none gets `title`.
    title_translations: Option<BTreeMap<String, String>>,
    description_translations: Option<BTreeMap<String, String>>,
    cast_translations: Option<BTreeMap<String, String>>,
    running_time_translations: Option<BTreeMap<String, String>>,
}

impl NewShow {
    fn over(self, old: Words) -> Words {
        let over = |old: Translated, text: Option<String>, translations: Option<Translations>| Translated {
            text: text.unwrap_or(old.text),
            translations: translations.unwrap_or(old.translations),
        };
        Words {
            title: over(old.title, self.title, self.title_translations),
            description: over(old.description, self.description, self.description_translations),
            cast: over(old.cast, self.cast, self.cast_translations),
            running_time: over(old.running_time, self.running_time, self.running_time_translations),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Show {
    id: String,
    title: String,
    description: String,
    cast: String,
    running_time: String,
    title_translations: BTreeMap<String, String>,
    description_translations: BTreeMap<String, String>,
    cast_translations: BTreeMap<String, String>,
    running_time_translations: BTreeMap<String, String>,
    picture: Option<Picture>,
}

impl Show {
    fn of(app: &AppState, show: show::Show) -> Self {
        Self {
            id: show.id.to_string(),
            title: show.title.text,
            description: show.description.text,
            cast: show.cast.text,
            running_time: show.running_time.text,
            title_translations: show.title.translations,
            description_translations: show.description.translations,
            cast_translations: show.cast.translations,
            running_time_translations: show.running_time.translations,
            picture: show.picture.map(|picture| Picture::of(app, &picture)),
        }
    }
}

pub(super) async fn shown(app: &AppState, actor: Actor, id: ShowId) -> Answer<Response> {
    let show = show::get(&app.db, actor, id).await?;
    Ok(tagged(show.version, Show::of(app, show)))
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
    let made = show::create_once(&app.db, actor, key.as_ref(), &new.over(Words::default())).await?;
    Ok(created(made.replayed, Show::of(&app, made.record)))
}

/// Get a show
///
/// Until it has a date that is not a draft, only its operators see it.
#[utoipa::path(
    get, path = "/api/v1/shows/{id}", operation_id = "get_show", params(("id" = String, Path)), security(()),
    responses((status = 200, description = "With an `ETag`", body = Show)),
)]
pub async fn get(State(app): State<AppState>, caller: Option<Caller>, Path(id): Path<ShowId>) -> Answer<Response> {
    let viewer = caller.map(|Caller(actor)| actor);
    let listing::Listing { show, .. } = app.storefront.snapshots.listing(viewer, id).await?;
    Ok(tagged(show.version, Show::of(&app, show)))
}

/// Change a show
///
/// For operators. With `If-Match`, it is a 412 if the show's words have changed since.
#[utoipa::path(
    patch, path = "/api/v1/shows/{id}", operation_id = "change_show",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header)),
    responses((status = 200, description = "As it now stands", body = Show)),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<ShowId>,
    IfMatch(seen): IfMatch<i32>,
    Json(changes): Json<NewShow>,
) -> Answer<Response> {
    let old = show::get(&app.db, actor, id).await?;
    Error::unless_among(seen.as_deref(), &old.version)?;
    show::edit(&app.db, actor, id, Some(old.version), &changes.over(old.words())).await?;
    shown(&app, actor, id).await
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
