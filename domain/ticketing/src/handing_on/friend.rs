//! What the friend's link opens.

use base::{Result, ids::TicketId};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Handover, of_ticket};
use crate::orders::{Booking, Ticket, record};

#[derive(Debug)]
pub struct Handed {
    /// The buyer's, without its other tickets. The friend is shown only its performance and the buyer's name.
    pub booking: Booking,
    /// With its code. None once it has been taken back.
    pub ticket: Option<Ticket>,
}

pub async fn open(db: &PgPool, token: &str) -> Result<Handed> {
    let mut connection = db.acquire().await?;
    let found = sqlx::query!(
        r#"select ticket.id, ticket.booking_id, secret, handed_to, taken_back_at is null as "is_theirs!"
           from handover join ticket on ticket.id = ticket_id where token = $1"#,
        token,
    );
    let found = found.fetch_optional(&mut *connection).await?.ok_or_else(TicketId::not_found)?;
    let booking = record::load_with_only(&mut connection, found.booking_id, found.id).await?;
    let ticket = Ticket { secret: found.secret, handed_to: found.handed_to, ..booking.ticket(found.id)?.clone() };
    Ok(Handed { booking, ticket: found.is_theirs.then_some(ticket) })
}

/// For the friend's mail. None if the handover has ended.
pub async fn to_tell(db: &mut PgConnection, id: Uuid) -> Result<Option<(Handover, Booking)>> {
    let found = sqlx::query!(
        "select ticket.id, ticket.booking_id from handover join ticket on ticket.id = ticket_id where handover.id = $1",
        id,
    );
    let Some(found) = found.fetch_optional(&mut *db).await? else { return Ok(None) };
    let booking = record::load_with_only(db, found.booking_id, found.id).await?;
    Ok(of_ticket(db, found.id).await?.filter(|handover| handover.id == id).map(|handover| (handover, booking)))
}
