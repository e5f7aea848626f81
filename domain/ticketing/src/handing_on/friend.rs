//! What the friend's link opens, and how a friend who was not mailed comes by that link.

use base::{Error, Result, error::Refusal, idempotency_key::IdempotencyKey, ids::TicketId, msg, secret};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Handover, of_ticket};
use crate::orders::{Booking, Ticket, record};

#[derive(Debug)]
pub struct Handed {
    /// The buyer's, without its other tickets. The friend is shown only its performance and the buyer's name.
    pub booking: Booking,
    /// With its code, if the link is the friend's own. None once it has been taken back.
    pub ticket: Option<Ticket>,
    pub link: Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The friend's own.
    Own,
    /// The one that the buyer passes on.
    Offer,
    /// The same, once somebody has accepted the ticket by it.
    SpentOffer,
}

/// The page of either kind of token.
pub fn path(token: &str) -> String {
    format!("/tickets/handed?token={token}")
}

pub async fn open(db: &PgPool, token: &str) -> Result<Handed> {
    let token = well_formed(token)?;
    let mut connection = db.acquire().await?;
    let found = sqlx::query!(
        r#"select ticket.id, ticket.booking_id, secret, handed_to, taken_back_at is null as "is_theirs!",
                  token = $1 as "is_own!", accepted_key is not null as "is_accepted!"
           from handover join ticket on ticket.id = ticket_id where token = $1 or offer_token = $1"#,
        token,
    );
    let found = found.fetch_optional(&mut *connection).await?.ok_or_else(TicketId::not_found)?;
    let booking = record::load_with_only(&mut connection, found.booking_id, found.id).await?;
    let (link, secret) = match (found.is_own, found.is_accepted) {
        (true, _) => (Link::Own, found.secret),
        (false, false) => (Link::Offer, String::new()),
        (false, true) => (Link::SpentOffer, String::new()),
    };
    let ticket = Ticket { secret, handed_to: found.handed_to, ..booking.ticket(found.id)?.clone() };
    Ok(Handed { booking, ticket: found.is_theirs.then_some(ticket), link })
}

/// The token of the friend's own link. Only the first `key` to ask gets it, as often as it asks.
pub async fn accept(db: &PgPool, offer_token: &str, key: &IdempotencyKey) -> Result<String> {
    let offer_token = well_formed(offer_token)?;
    sqlx::query!(
        "update handover set accepted_key = $2 where offer_token = $1 and accepted_key is null and taken_back_at is null",
        offer_token,
        key.as_str(),
    )
    .execute(db)
    .await?;
    let found = sqlx::query!(
        r#"select token, accepted_key, taken_back_at is not null as "is_taken_back!" from handover where offer_token = $1"#,
        offer_token,
    );
    let found = found.fetch_optional(db).await?.ok_or_else(TicketId::not_found)?;
    if found.is_taken_back {
        Err(Error::Stale(msg!("hand-on-was-taken-back")))
    } else if found.accepted_key.as_deref() == Some(key.as_str()) {
        Ok(found.token)
    } else {
        Err(Refusal::HandedOn.because(msg!("handed-was-accepted")))
    }
}

fn well_formed(token: &str) -> Result<&str> {
    Some(token.trim()).filter(|token| secret::looks_like_one(token)).ok_or_else(TicketId::not_found)
}

/// For the friend's mail, with the path of their own link. None if the handover has ended.
pub async fn to_tell(db: &mut PgConnection, id: Uuid) -> Result<Option<(Handover, Booking, String)>> {
    let found = sqlx::query!(
        "select ticket.id, ticket.booking_id, token from handover join ticket on ticket.id = ticket_id
         where handover.id = $1",
        id,
    );
    let Some(found) = found.fetch_optional(&mut *db).await? else { return Ok(None) };
    let booking = record::load_with_only(db, found.booking_id, found.id).await?;
    let handover = of_ticket(db, found.id).await?.filter(|handover| handover.id == id);
    Ok(handover.map(|handover| (handover, booking, path(&found.token))))
}
