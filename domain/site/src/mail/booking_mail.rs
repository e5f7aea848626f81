//! Mail about a booking.

use base::{
    Result,
    ids::{BookingId, TicketId},
    text,
};
use sqlx::PgConnection;
use ticketing::orders::{Booking, record, ticket_link};

use super::{Letter, letter::Stationery};

pub async fn confirmed(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    about(db, stationery, id, "Booking confirmed", "Your seats are booked. You pay at the door.").await
}

pub async fn moved(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let news = "The box office has moved your tickets. Their QR codes stay valid. The booking now stands like this.";
    about(db, stationery, id, "Booking changed", news).await
}

async fn about(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    headline: &str,
    news: &str,
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let Some(letter) = begin(stationery, &booking, headline) else { return Ok(None) };
    let news = if booking.is_cancelled() { "We received this booking. It has since been cancelled." } else { news };
    details(db, letter.say(news), &booking).await.map(Some)
}

pub async fn cancelled(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    tickets: &[TicketId],
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let (headline, what_is_left) = match booking.live_tickets().count() {
        0 => ("Booking cancelled", "Nothing is left of the booking, and there is nothing to pay.".to_owned()),
        left => ("Tickets cancelled", format!("You still have {}.", text::count(left, "seat"))),
    };
    let Some(letter) = begin(stationery, &booking, headline) else { return Ok(None) };
    let ended = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id));
    let letter = letter
        .say("These tickets are cancelled and no longer admit anyone.")
        .facts(ended.map(|ticket| (&ticket.place, "cancelled")))
        .say(what_is_left);
    details(db, letter, &booking).await.map(Some)
}

pub fn begin(stationery: Stationery, booking: &Booking, headline: &str) -> Option<Letter> {
    let subject = format!("{headline}: {}", booking.performance);
    Some(stationery.letter(booking.email.clone()?, &booking.name, subject))
}

/// The booking as it stands now.
pub async fn details(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    let performance = &booking.performance;
    let letter = letter.facts([
        ("Show", performance.title.clone()),
        ("When", performance.starts_at.to_string()),
        ("Where", performance.hall.name.clone()),
        ("Reference", booking.reference.clone()),
    ]);
    if booking.is_cancelled() {
        return Ok(letter);
    }
    let (tickets, cancelling) = match booking.customer {
        Some(_) if booking.is_past_cancelling() => {
            (format!("/bookings/{}", booking.id), "The time for cancelling online has passed.".to_owned())
        }
        Some(_) => {
            (format!("/bookings/{}", booking.id), format!("Tickets can be cancelled until {}.", booking.cancel_until))
        }
        None => (
            format!("/tickets?token={}", ticket_link::issue(db, booking.id).await?),
            "To change or cancel, get in touch with the box office.".to_owned(),
        ),
    };
    let seats = booking.live_tickets().map(|ticket| {
        let mark = ticket.mark.map(|mark| format!(" ({})", mark.label())).unwrap_or_default();
        (format!("{}{mark}", ticket.place), ticket.price)
    });
    let letter = letter
        .facts(seats.chain([("To pay at the door".to_owned(), booking.total())]))
        .say("Show this mail at the door. Each code admits one person.");
    Ok(booking
        .live_tickets()
        .fold(letter, |letter, ticket| letter.ticket(ticket.place.to_string(), &ticket.secret))
        .link("Show my tickets", &tickets)
        .say(cancelling)
        .calendar(booking.calendar()))
}
