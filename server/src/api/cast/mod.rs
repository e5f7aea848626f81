//! Cast members' links, and what each has sold.

mod shapes;

use app::request::{AppState, ClientAddress, Json, Path, download, language};
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Response},
};
use base::{
    ids::{BookingId, ChannelId, ShowId},
    limits, sheets,
};
use shapes::{CastCredit, CastGuests, CastList, CastMember, NewCast, PageToken};
use site::cast::{self, Tally};

use super::{
    Answer,
    caller::Caller,
    idempotency::{Key, created, replayed},
};

/// Add cast members to a show
///
/// Each gets a booking link and a private page. A name that is in the cast already is passed over. For operators.
#[utoipa::path(
    post, path = "/api/v1/shows/{id}/cast", operation_id = "add_cast", params(("id" = String, Path), Key),
    responses((status = 201, description = "The whole cast", body = CastList)),
)]
pub async fn add(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(show): Path<ShowId>,
    Key(key): Key,
    Json(new): Json<NewCast>,
) -> Answer<Response> {
    let names = Vec::from_iter(new.names.iter().map(String::as_str));
    let added = cast::add(&app.db, &app.links, actor, key.as_ref(), show, &names).await?;
    Ok(created(
        added.replayed,
        CastList::of(&Tally::of(&app.db, &app.links, actor, show).await?, &app.links.generator.addresses),
    ))
}

/// List a show's cast members, with the tally
///
/// For operators.
#[utoipa::path(
    get, path = "/api/v1/shows/{id}/cast", operation_id = "list_cast", params(("id" = String, Path)),
    responses((status = 200, description = "In the order in which they were added", body = CastList)),
)]
pub async fn list(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(show): Path<ShowId>,
) -> Answer<Json<CastList>> {
    Ok(Json(CastList::of(&Tally::of(&app.db, &app.links, actor, show).await?, &app.links.generator.addresses)))
}

/// Download the cast's tally
///
/// A row for each member and date. Takings are in whole units, such as euros. For operators.
#[utoipa::path(
    get, path = "/api/v1/shows/{id}/cast.csv", operation_id = "cast_tally", params(("id" = String, Path)),
    responses((status = 200, description = "UTF-8 with a byte-order mark", body = String, content_type = "text/csv")),
)]
pub async fn file(State(app): State<AppState>, Caller(actor): Caller, Path(show): Path<ShowId>) -> Answer<Response> {
    let tally = Tally::of(&app.db, &app.links, actor, show).await?;
    Ok(download("cast.csv", sheets::CSV, tally.csv(language::of_a_file())?))
}

/// Give a cast member's private page a new address
///
/// The old one stops working. The booking link stays. For operators.
#[utoipa::path(
    post, path = "/api/v1/shows/{id}/cast/{member}/renewal", operation_id = "renew_cast_page",
    params(("id" = String, Path), ("member" = String, Path), Key),
    responses((status = 200, description = "The member", body = CastMember)),
)]
pub async fn renew(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path((show, id)): Path<(ShowId, ChannelId)>,
    Key(key): Key,
) -> Answer<Response> {
    let renewed = cast::renew(&app.db, actor, key.as_ref(), show, id).await?;
    let tally = Tally::of(&app.db, &app.links, actor, show).await?;
    let member = tally.members.iter().find(|member| member.id == id).ok_or_else(ChannelId::not_found)?;
    Ok((replayed(renewed.replayed), Json(CastMember::of(&tally, member, &app.links.generator.addresses)))
        .into_response())
}

/// Credit a booking to a cast member
///
/// The member then sees its customer's name. 422 on `cast_id` unless they are in the cast of its show. For sellers.
#[utoipa::path(
    put, path = "/api/v1/bookings/{id}/cast", operation_id = "credit_booking", params(("id" = String, Path)),
    responses((status = 200, description = "Credited", body = CastCredit)),
)]
pub async fn credit(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Path(booking): Path<BookingId>,
    Json(credit): Json<CastCredit>,
) -> Answer<Json<CastCredit>> {
    let member = credit.cast_id.as_deref().map(str::parse::<ChannelId>).transpose()?;
    ticketing::cast::credit(&app.db, actor, booking, member).await?;
    Ok(Json(credit))
}

/// Read a cast member's own guests
///
/// The token is all that is needed. Up to 2,000 bookings, the dates that are still to come first.
#[utoipa::path(
    get, path = "/api/v1/cast-guests", operation_id = "cast_guests", params(PageToken), security(()),
    responses((status = 200, description = "What their private page shows", body = CastGuests)),
)]
pub async fn guests(
    State(app): State<AppState>,
    ClientAddress(address): ClientAddress,
    Query(page): Query<PageToken>,
) -> Answer<Json<CastGuests>> {
    app.storefront.limiter.take(cast::RATE, &limits::Caller { actor: None, address }.key()).await?;
    Ok(Json(CastGuests::of(cast::open(&app.db, &app.links, &page.token).await?, &app.links.generator.addresses)))
}
