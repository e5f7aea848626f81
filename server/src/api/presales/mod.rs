//! A show's presales, and their codes.

mod shapes;

use app::request::{AppState, Json, Path, download, language, presale::link};
use axum::{extract::State, response::Response};
use base::{
    Error,
    ids::{PresaleId, ShowId},
    sheets,
};
pub use shapes::DateCode;
use shapes::{NewPresale, Presale, PresaleChanges, Presales};
use ticketing::{presales, programme::show};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created},
    patch::{IfMatch, tagged},
};

/// Make a presale
///
/// Its limit counts the bookings on all its dates. For operators.
#[utoipa::path(
    post, path = "/api/v1/shows/{id}/presales", operation_id = "create_presale", params(("id" = String, Path), Key),
    responses((status = 201, description = "Made", body = Presale)),
)]
pub async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(show): Path<ShowId>,
    Key(key): Key,
    Json(new): Json<NewPresale>,
) -> Answer<Response> {
    let made = presales::create(&app.db, actor, key.as_ref(), show, &new.details()?).await?;
    Ok(created(made.replayed, Presale::from(made.record)))
}

/// List a show's presales
///
/// In the order that they open. For operators.
#[utoipa::path(
    get, path = "/api/v1/shows/{id}/presales", operation_id = "list_presales", params(("id" = String, Path)),
    responses((status = 200, description = "All of them", body = Presales)),
)]
pub async fn list(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<ShowId>,
) -> Answer<Json<Presales>> {
    let show = show::get(&app.db, actor, id).await?;
    let items = presales::list(&app.db, actor, show.id).await?.into_iter().map(Presale::from).collect();
    Ok(Json(Presales { items }))
}

/// Change a presale
///
/// 412 `stale`. For operators.
#[utoipa::path(
    patch, path = "/api/v1/presales/{id}", operation_id = "change_presale",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header, description = "The `version` that was read.")),
    responses((status = 200, description = "The presale", body = Presale, headers(("ETag" = String)))),
)]
pub async fn change(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(id): Path<PresaleId>,
    IfMatch(seen): IfMatch<i32>,
    Json(changes): Json<PresaleChanges>,
) -> Answer<Response> {
    let old = presales::get(&app.db, actor, id).await?;
    Error::unless_among(seen.as_deref(), &old.version)?;
    presales::change(&app.db, actor, id, Some(old.version), &changes.applied_to(old.into())?).await?;
    let new = presales::get(&app.db, actor, id).await?;
    Ok(tagged(new.version, Presale::from(new)))
}

/// Download a presale's codes
///
/// A row for each: `code`, a `link` that carries it, and `uses`. The headings are English unless `Accept-Language` asks
/// otherwise. For operators.
#[utoipa::path(
    get, path = "/api/v1/presales/{id}/codes.csv", operation_id = "presale_codes", params(("id" = String, Path)),
    responses((
        status = 200, description = "UTF-8 with a byte-order mark", body = String, content_type = "text/csv",
        headers(("Content-Disposition" = String, description = "Names the file")),
    )),
)]
pub async fn codes(State(app): State<AppState>, Caller(actor): Caller, Path(id): Path<PresaleId>) -> Answer<Response> {
    let link = |show, code: &str| link(&app.links.generator.addresses.site, show, code);
    let file = presales::csv(&app.db, actor, id, link, language::of_a_file()).await?;
    Ok(download("presale-codes.csv", sheets::CSV, file))
}
