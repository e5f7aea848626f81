//! The mail to a friend who has been handed a ticket. It has the link and not the code, since only the page can
//! tell them of a change.

use base::{Result, messages::ToValue, msg};
use sqlx::PgConnection;
use ticketing::handing_on::friend;
use uuid::Uuid;

use super::{Letter, letter::Stationery, reader::Reader};

/// Nothing if the ticket has since been taken back or cancelled.
pub async fn handed_on(db: &mut PgConnection, stationery: Stationery, id: Uuid) -> Result<Option<Letter>> {
    let Some((handover, booking, path)) = friend::to_tell(db, id).await? else { return Ok(None) };
    let (performance, ticket) = (&booking.performance, booking.ticket(handover.ticket)?);
    let Some(email) = handover.email.clone().filter(|_| ticket.cancelled_at.is_none()) else { return Ok(None) };
    let reader = Reader { email, name: handover.name.clone(), language: Some(handover.language), is_confirmed: false };
    let facts = [
        (msg!("mail-show"), performance.title.to_value()),
        (msg!("mail-when"), performance.when()),
        (msg!("mail-doors"), performance.doors_open_at().map(|time| time.clock()).to_value()),
        (msg!("mail-where"), performance.hall.name.to_value()),
        (msg!("desk-seat"), ticket.place.to_value()),
    ];
    let letter = (stationery.letter(reader, msg!("mail-handed-subject", performance)))
        .say(msg!("mail-handed-news", buyer = booking.shown_name()))
        .facts(facts.into_iter().filter(|(_, fact)| !fact.is_empty()))
        .link(msg!("mail-handed-link"), &path)
        .say(msg!("handed-look-again"))
        .say(msg!("handed-no-resale"));
    Ok(Some(letter))
}
