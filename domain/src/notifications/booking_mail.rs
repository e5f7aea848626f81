//! Mail about a booking.

use sqlx::PgConnection;

use super::{Letter, letter::Stationery};
use crate::{
    Result,
    booking::{Booking, record},
    ids::{BookingId, TicketId},
    text,
};

pub async fn confirmed(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    Ok(begin(stationery, &booking, "Booking confirmed").map(|letter| {
        if booking.is_cancelled() {
            return details(
                letter.say("We received this booking. It has since been cancelled."),
                &booking,
            );
        }
        details(letter.say("Your seats are booked. You pay at the door."), &booking)
    }))
}

pub async fn cancelled(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    tickets: &[TicketId],
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let ended = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id));
    let (headline, what_is_left) = match booking.live_tickets().count() {
        0 => (
            "Booking cancelled",
            "Nothing is left of the booking, and there is nothing to pay.".to_owned(),
        ),
        left => ("Tickets cancelled", format!("You still have {}.", text::count(left, "seat"))),
    };
    Ok(begin(stationery, &booking, headline).map(|letter| {
        let letter = letter
            .say("These tickets are cancelled and no longer admit anyone.")
            .facts(ended.map(|ticket| (&ticket.place, "cancelled")))
            .say(what_is_left);
        details(letter, &booking)
    }))
}

fn begin(stationery: Stationery, booking: &Booking, headline: &str) -> Option<Letter> {
    let subject = format!("{headline}: {}", booking.performance);
    Some(stationery.letter(booking.email.clone()?, &booking.name, subject))
}

/// The booking as it stands now.
fn details(letter: Letter, booking: &Booking) -> Letter {
    let performance = &booking.performance;
    let letter = letter.facts([
        ("Show", performance.title.clone()),
        ("When", performance.starts_at.to_string()),
        ("Where", performance.hall.name.clone()),
        ("Reference", booking.reference.clone()),
    ]);
    if booking.is_cancelled() {
        return letter;
    }
    let seats = booking.live_tickets().map(|ticket| (ticket.place.to_string(), ticket.price));
    letter
        .facts(seats.chain([("To pay at the door".to_owned(), booking.total())]))
        .link("Show my tickets", &format!("/bookings/{}", booking.id))
        .say(format!("Tickets can be cancelled until {}.", performance.cancel_deadline()))
        .calendar(booking.calendar())
}
