//! What every letter about a booking says of it, and where it leads.

use base::{Result, messages::ToValue, msg};
use sqlx::PgConnection;
use ticketing::orders::{Booking, ticket_link};

use super::Letter;

/// Which booking a letter is about.
pub fn heading(letter: Letter, booking: &Booking) -> Letter {
    let performance = &booking.performance;
    let facts = [
        (msg!("mail-show"), performance.title.to_value()),
        (msg!("mail-when"), performance.when()),
        (msg!("mail-doors"), performance.doors_open_at().map(|time| time.clock()).to_value()),
        (msg!("mail-labels"), performance.terms.billing.shown_labels().to_value()),
        (msg!("mail-where"), performance.hall.name.to_value()),
        (msg!("reference"), booking.reference.to_value()),
    ];
    let letter = letter.facts(facts.into_iter().filter(|(_, fact)| !fact.is_empty()));
    performance.terms.billing.notice.iter().filter(|_| !booking.has_ended()).fold(letter, Letter::say)
}

/// The path of its page. What was not booked by an account gets a link that needs no signing in.
pub async fn page_of(db: &mut PgConnection, booking: &Booking) -> Result<String> {
    Ok(match (booking.customer, booking.guest) {
        (Some(_), None) => format!("/bookings/{}", booking.id),
        _ => format!("/tickets?token={}", ticket_link::issue(db, booking.id).await?),
    })
}
