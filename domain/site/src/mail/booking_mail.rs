//! Mail about a booking.

use base::{
    Result,
    ids::{BookingId, TicketId},
    messages::{Message, ToValue},
    msg,
};
use sqlx::PgConnection;
use ticketing::orders::{Booking, record, ticket_link};

use super::{Letter, letter::Stationery, reader::Reader};

pub async fn confirmed(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let subject = msg!("mail-booked-subject", performance = booking.performance);
    about(db, stationery, &booking, subject, msg!("mail-booked-news")).await
}

pub async fn moved(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let subject = msg!("mail-moved-subject", performance = booking.performance);
    about(db, stationery, &booking, subject, msg!("mail-moved-news")).await
}

async fn about(
    db: &mut PgConnection,
    stationery: Stationery,
    booking: &Booking,
    subject: Message,
    news: Message,
) -> Result<Option<Letter>> {
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(booking)).await? else { return Ok(None) };
    let news = if booking.is_cancelled() { msg!("mail-since-cancelled") } else { news };
    details(db, stationery.letter(reader, subject).say(news), booking).await.map(Some)
}

pub async fn cancelled(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    tickets: &[TicketId],
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(&booking)).await? else { return Ok(None) };
    let performance = &booking.performance;
    let (subject, what_is_left) = match booking.live_tickets().count() {
        0 => (msg!("mail-booking-cancelled-subject", performance), msg!("mail-nothing-left")),
        count => (msg!("mail-tickets-cancelled-subject", performance), msg!("mail-seats-left", count)),
    };
    let ended = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id));
    let letter = (stationery.letter(reader, subject))
        .say(msg!("mail-tickets-cancelled-news"))
        .facts(ended.map(|ticket| (&ticket.place, msg!("mail-cancelled"))))
        .say(what_is_left);
    details(db, letter, &booking).await.map(Some)
}

/// The booking as it stands now.
pub async fn details(db: &mut PgConnection, letter: Letter, booking: &Booking) -> Result<Letter> {
    let performance = &booking.performance;
    let letter = letter.facts([
        (msg!("mail-show"), performance.title.to_value()),
        (msg!("mail-when"), performance.starts_at.to_value()),
        (msg!("mail-where"), performance.hall.name.to_value()),
        (msg!("reference"), booking.reference.to_value()),
    ]);
    if booking.is_cancelled() {
        return Ok(letter);
    }
    let (tickets, cancelling) = match booking.customer {
        Some(_) if booking.is_past_cancelling() => (format!("/bookings/{}", booking.id), msg!("mail-cancelling-over")),
        Some(_) => (format!("/bookings/{}", booking.id), msg!("mail-cancel-until", time = booking.cancel_until)),
        None => (format!("/tickets?token={}", ticket_link::issue(db, booking.id).await?), msg!("mail-cancel-at-desk")),
    };
    let seats = booking.live_tickets().map(|ticket| match ticket.mark {
        Some(mark) => (msg!("mail-marked-seat", place = ticket.place, mark = mark.label()).to_value(), ticket.price),
        None => (ticket.place.to_value(), ticket.price),
    });
    let letter =
        letter.facts(seats.chain([(msg!("mail-to-pay").to_value(), booking.total())])).say(msg!("mail-show-at-door"));
    Ok(booking
        .live_tickets()
        .fold(letter, |letter, ticket| letter.ticket(&ticket.place, &ticket.secret))
        .link(msg!("mail-tickets-link"), &tickets)
        .say(cancelling)
        .calendar(booking))
}
