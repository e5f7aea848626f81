//! Handing a ticket on to a friend.

use app::request::{AppState, Json, Path, language, say};
use axum::{
    extract::{Query, State},
    response::Response,
};
use base::{
    Error,
    idempotency_key::IdempotencyKey,
    ids::{BookingId, TicketId},
};
use serde::{Deserialize, Serialize};
use ticketing::{
    handing_on::{self, Friend, friend},
    rescheduling::choice::Chooser,
};
use utoipa::{IntoParams, ToSchema};

use super::{
    Answer, Owner,
    bookings::Booking,
    idempotency::{Key, created},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewHandover {
    /// The friend's, up to 100 characters.
    name: String,
    /// Mail the friend's link here, in the request's language. Without it, you get a link to pass on.
    email: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Handover {
    name: String,
    email: Option<String>,
    /// For the buyer to pass on. It shows no code, and the friend accepts the ticket there. Null if they were mailed.
    url: Option<String>,
    /// The one in that address.
    token: Option<String>,
    /// Somebody has accepted the ticket by that link.
    accepted: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    /// From the link that the buyer passed on.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct FriendsLink {
    /// The friend's own page, which shows the code.
    url: String,
    /// The one in that address.
    token: String,
}

/// All but the buyer and the performance are null once it has been taken back.
#[derive(Serialize, ToSchema)]
pub struct HandedTicket {
    /// `confirmed`, `cancelled` or `taken_back`. By the link that the buyer passes on, a valid ticket is `offered`, and
    /// then `accepted`.
    status: &'static str,
    /// The buyer's name.
    from: String,
    performance_id: String,
    name: Option<String>,
    seat: Option<String>,
    /// What its QR code holds. Null unless it is `confirmed`.
    secret: Option<String>,
    #[schema(format = DateTime)]
    checked_in_at: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Link {
    /// From the friend's own link, or the one that the buyer passes on.
    token: String,
}

impl Handover {
    fn of(app: &AppState, handover: handing_on::Handover) -> Self {
        Self {
            name: handover.name,
            email: handover.email.map(|email| email.to_string()),
            url: handover.offer_token.as_deref().map(|token| address(app, token)),
            token: handover.offer_token,
            accepted: handover.is_accepted,
        }
    }
}

fn address(app: &AppState, token: &str) -> String {
    format!("{}{}", app.links.generator.addresses.site.origin().ascii_serialization(), friend::path(token))
}

/// Hand a ticket on to a friend
///
/// Its old code no longer admits. 409 `handing_on_forbidden`, `handed_on` (to someone else), `already_checked_in`,
/// `ticket_cancelled`, `not_paid`, `deadline_passed` or `limit_exceeded`; 422 on `email` if no more can be mailed now.
#[utoipa::path(
    post, path = "/api/v1/bookings/{id}/tickets/{ticket_id}/handover", operation_id = "hand_on",
    params(("id" = String, Path), ("ticket_id" = String, Path), Key),
    responses((status = 201, description = "The handover", body = Handover)),
)]
pub async fn create(
    State(app): State<AppState>,
    owner: Owner,
    Path((id, ticket)): Path<(BookingId, TicketId)>,
    Key(key): Key,
    Json(new): Json<NewHandover>,
) -> Answer<Response> {
    let email = new.email.as_deref().unwrap_or_default();
    let friend = Friend { name: &new.name, email, language: language::current() };
    let handed = handing_on::hand_on(&app.db, Chooser::Owner(owner.of(id)?, id), key.as_ref(), ticket, friend).await?;
    Ok(created(handed.replayed, Handover::of(&app, handed.record)))
}

/// Get a ticket's handover
///
/// 404 if no friend has the ticket.
#[utoipa::path(
    get, path = "/api/v1/bookings/{id}/tickets/{ticket_id}/handover", operation_id = "get_handover",
    params(("id" = String, Path), ("ticket_id" = String, Path)),
    responses((status = 200, description = "The handover", body = Handover)),
)]
pub async fn get(
    State(app): State<AppState>,
    owner: Owner,
    Path((id, ticket)): Path<(BookingId, TicketId)>,
) -> Answer<Json<Handover>> {
    let (_, handover) = handing_on::get(&app.db, Chooser::Owner(owner.of(id)?, id), ticket).await?;
    Ok(Json(Handover::of(&app, handover.ok_or(Error::NotFound("link"))?)))
}

/// Take a ticket back from a friend
///
/// It gets a new code. If no friend has it, nothing changes. 409 `already_checked_in` or `ticket_cancelled`.
#[utoipa::path(
    delete, path = "/api/v1/bookings/{id}/tickets/{ticket_id}/handover", operation_id = "take_ticket_back",
    params(("id" = String, Path), ("ticket_id" = String, Path)),
    responses((status = 200, description = "The booking", body = Booking)),
)]
pub async fn take_back(
    State(app): State<AppState>,
    owner: Owner,
    Path((id, ticket)): Path<(BookingId, TicketId)>,
) -> Answer<Json<Booking>> {
    let buyer = Chooser::Owner(owner.of(id)?, id);
    handing_on::take_back(&app.db, buyer, ticket, None).await?;
    Ok(Json(Booking::of(&app.db, buyer.booking(&app.db).await?).await?))
}

/// Accept a ticket by the link that its buyer passed on
///
/// Only the first request gets the friend's own link. A retry under its key gets it again, so the key must be one that
/// nobody can guess. 409 `handed_on` if it has been accepted already. It is `stale` once it has been taken back.
#[utoipa::path(
    post, path = "/api/v1/handed-ticket", operation_id = "accept_handed_ticket", params(Key), security(()),
    responses((status = 200, description = "The friend's own link", body = FriendsLink)),
)]
pub async fn accept(
    State(app): State<AppState>,
    Key(key): Key,
    Json(offer): Json<Acceptance>,
) -> Answer<Json<FriendsLink>> {
    let key = key.unwrap_or_else(IdempotencyKey::generate);
    let token = friend::accept(&app.db, &offer.token, &key).await?;
    Ok(Json(FriendsLink { url: address(&app, &token), token }))
}

/// Get the ticket that a friend's link opens
#[utoipa::path(
    get, path = "/api/v1/handed-ticket", operation_id = "get_handed_ticket", params(Link), security(()),
    responses((status = 200, description = "The ticket as it stands", body = HandedTicket)),
)]
pub async fn open(State(app): State<AppState>, Query(asked): Query<Link>) -> Answer<Json<HandedTicket>> {
    let friend::Handed { booking, ticket, link } = friend::open(&app.db, &asked.token).await?;
    let (ticket, live) = (ticket.as_ref(), ticket.as_ref().filter(|ticket| ticket.cancelled_at.is_none()));
    let status = match link {
        _ if ticket.is_none() => "taken_back",
        _ if live.is_none() => "cancelled",
        friend::Link::Own => "confirmed",
        friend::Link::Offer => "offered",
        friend::Link::SpentOffer => "accepted",
    };
    Ok(Json(HandedTicket {
        status,
        from: say(booking.shown_name()),
        performance_id: booking.performance.id.to_string(),
        name: ticket.and_then(|ticket| ticket.handed_to.clone()),
        seat: ticket.map(|ticket| say(&ticket.place)),
        secret: live.filter(|_| link == friend::Link::Own).map(|ticket| ticket.secret.clone()),
        checked_in_at: ticket.and_then(|ticket| ticket.checked_in_at).map(|time| time.rfc3339()),
    }))
}
