//! Handing a ticket on to a friend. It stays in its buyer's booking, who still pays for it, hears of changes, and may
//! cancel it or take it back. Each change of hands gives it a new code, and the buyer is given nothing that opens the
//! friend's.

pub mod erase;
pub mod friend;
mod limits;

use accounts::Email;
use base::{
    Error, Result,
    actor::Actor,
    creation::{self, Created},
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::TicketId,
    messages::Language,
    msg, secret, text,
};
use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use crate::{
    orders::{Booking, Event, Kind, Status, Ticket, record},
    rescheduling::choice::Chooser,
};

#[derive(Clone, Copy, Debug)]
pub struct Friend<'a> {
    pub name: &'a str,
    /// Empty if the buyer passes the link on themselves.
    pub email: &'a str,
    /// Of the mail.
    pub language: Language,
}

/// One that has not been taken back, as its buyer may see it.
#[derive(Clone, Debug)]
pub struct Handover {
    pub id: Uuid,
    pub ticket: TicketId,
    pub name: String,
    pub email: Option<Email>,
    pub language: Language,
    /// Of the link that the buyer passes on, by which the friend accepts the ticket. None if they were mailed.
    pub offer_token: Option<String>,
    pub is_accepted: bool,
}

/// Why `ticket` cannot be handed on, if it cannot.
pub fn check(booking: &Booking, ticket: &Ticket) -> Result<()> {
    let performance = &booking.performance;
    require_unused(ticket)?;
    if let Some(name) = &ticket.handed_to {
        Err(Refusal::HandedOn.because(msg!("hand-on-has-friend", name)))
    } else if !performance.terms.allows_handing_on || booking.kind == Kind::Allocation {
        Err(Refusal::HandingOnForbidden.because(msg!("hand-on-forbidden")))
    } else if booking.status != Status::Confirmed {
        Err(Refusal::NotPaid.because(msg!("hand-on-unconfirmed")))
    } else if performance.is_over() {
        Err(Refusal::DeadlinePassed.because(msg!("hand-on-is-over")))
    } else {
        Ok(())
    }
}

/// All that taking a ticket back asks.
pub fn require_unused(ticket: &Ticket) -> Result<()> {
    match (ticket.cancelled_at, ticket.checked_in_at) {
        (Some(time), _) => Err(Refusal::TicketCancelled.because(msg!("scan-cancelled", time))),
        (_, Some(_)) => Err(Refusal::AlreadyCheckedIn.because(msg!("ticket-has-been-used", place = ticket.place))),
        _ => Ok(()),
    }
}

/// The same friend again is a replay.
pub async fn hand_on(
    db: &PgPool,
    buyer: Chooser<'_>,
    key: Option<&IdempotencyKey>,
    id: TicketId,
    friend: Friend<'_>,
) -> Result<Created<Handover>> {
    let booking = buyer.booking(db).await?.id;
    let name = text::line("name", friend.name, 100)?;
    let email = (!friend.email.trim().is_empty()).then(|| Email::parse(friend.email)).transpose()?;
    let address = email.as_ref().map(Email::as_str);

    let mut tx = db.begin().await?;
    let caller = actor(buyer).map_or(booking.0, |actor| actor.id.0);
    let claim = creation::claim(&mut tx, caller, key, &("handover", id, &name, address)).await?;
    let booking = record::lock_with_only(&mut tx, booking, id).await?;
    match of_ticket(&mut *tx, id).await? {
        Some(same) if same.name == name && same.email == email => return Ok(Created { record: same, replayed: true }),
        _ if claim.replayed => return Err(Error::Stale(msg!("hand-on-was-taken-back"))),
        _ => {}
    }
    let ticket = booking.ticket(id)?;
    check(&booking, ticket)?;
    limits::check(&mut tx, &booking, id, address).await?;

    let offer_token = address.is_none().then(secret::generate);
    sqlx::query!(
        "with recorded as (insert into handover (id, ticket_id, booking_id, token, email, language, buyers_hash, offer_token)
                           select $1, id, booking_id, $3, $4, $5, code_hash(secret), $8 from ticket where id = $2)
         update ticket set secret = $6, handed_to = $7 where id = $2",
        claim.record,
        id.0,
        secret::generate(),
        address,
        friend.language.code(),
        secret::generate(),
        name,
        offer_token.as_deref(),
    )
    .execute(&mut *tx)
    .await?;
    let to_mail = address.map(|_| claim.record);
    Event::HandedOn { booking: &booking, ticket, name: &name, to_mail }.emit(&mut tx, actor(buyer)).await?;
    tx.commit().await?;
    let language = friend.language;
    Ok(claim.with(Handover { id: claim.record, ticket: id, name, email, language, offer_token, is_accepted: false }))
}

/// False if no friend has it. `seen` is the handover that the buyer was shown. It is allowed even where handing on no
/// longer is.
pub async fn take_back(db: &PgPool, buyer: Chooser<'_>, id: TicketId, seen: Option<Uuid>) -> Result<bool> {
    let booking = buyer.booking(db).await?.id;
    let mut tx = db.begin().await?;
    let booking = record::lock_with_only(&mut tx, booking, id).await?;
    let Some(handover) = of_ticket(&mut *tx, id).await? else { return Ok(false) };
    Error::unless_current(seen, handover.id)?;
    let ticket = booking.ticket(id)?;
    require_unused(ticket)?;
    sqlx::query!(
        "with ended as (update handover set taken_back_at = now(), friends_hash = code_hash(secret)
                        from ticket where handover.id = $1 and ticket.id = ticket_id)
         update ticket set secret = $3, handed_to = null where id = $2",
        handover.id,
        id.0,
        secret::generate(),
    )
    .execute(&mut *tx)
    .await?;
    Event::TakenBack { booking: &booking, ticket }.emit(&mut tx, actor(buyer)).await?;
    tx.commit().await?;
    Ok(true)
}

/// The buyer's booking, and the handover of its ticket if a friend has that.
pub async fn get(db: &PgPool, buyer: Chooser<'_>, id: TicketId) -> Result<(Booking, Option<Handover>)> {
    let booking = buyer.booking(db).await?;
    booking.ticket(id)?;
    Ok((booking, of_ticket(db, id).await?))
}

async fn of_ticket(db: impl PgExecutor<'_>, id: TicketId) -> Result<Option<Handover>> {
    let handover = sqlx::query_as!(
        Handover,
        r#"select handover.id, ticket.id as ticket, handed_to as "name!", email as "email: Email",
                  language as "language: Language", offer_token, accepted_key is not null as "is_accepted!"
           from handover join ticket on ticket.id = ticket_id where ticket_id = $1 and taken_back_at is null"#,
        id.0,
    );
    Ok(handover.fetch_optional(db).await?)
}

fn actor(buyer: Chooser<'_>) -> Option<Actor> {
    match buyer {
        Chooser::Owner(actor, _) | Chooser::Desk(actor, _) => Some(actor),
        Chooser::Link(_) => None,
    }
}
