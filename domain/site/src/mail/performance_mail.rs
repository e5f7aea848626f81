//! Mail about a whole performance: one letter to each address, for all of its bookings.

use base::{Result, ids::BookingId, msg};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;
use ticketing::{
    orders::{Booking, record},
    programme::Status,
};

use super::{Letter, booking_mail::details, letter::Stationery, money_mail, reader::Reader};

pub async fn time_changed(
    db: &mut PgConnection,
    stationery: Stationery,
    ids: &[BookingId],
    was: DateTime<Utc>,
) -> Result<Option<Letter>> {
    let mut bookings = record::load_many(db, ids).await?;
    bookings.retain(|booking| {
        let date = &booking.performance;
        !booking.has_ended() && date.status != Status::Postponed && date.starts_at.utc() != was
    });
    let bookings = of_one_address(bookings);
    let reader = Reader::of_bookings(db, &bookings).await?;
    let Some((reader, Booking { performance, .. })) = reader.zip(bookings.first()) else { return Ok(None) };

    let was = performance.hall.time_zone.at(was);
    let mut letter = (stationery.letter(reader, msg!("mail-new-time-subject", performance)))
        .say(msg!("mail-new-time-news", title = performance.title))
        .facts([(msg!("mail-time-was"), was), (msg!("mail-time-is"), performance.starts_at)]);
    for booking in &bookings {
        letter = details(db, letter, booking).await?;
    }
    Ok(Some(letter))
}

pub async fn cancelled(db: &mut PgConnection, stationery: Stationery, ids: &[BookingId]) -> Result<Option<Letter>> {
    let bookings = of_one_address(record::load_many(db, ids).await?);
    let reader = Reader::of_bookings(db, &bookings).await?;
    let Some((reader, Booking { performance, .. })) = reader.zip(bookings.first()) else { return Ok(None) };

    let (title, time, reason) = (&performance.title, performance.starts_at, &performance.cancellation_reason);
    let titles = bookings.iter().map(|booking| msg!("booking-titled", reference = booking.reference));
    let mut letter = (stationery.letter(reader, msg!("mail-called-off-subject", performance)))
        .say(msg!("mail-called-off-news", title, time, reason))
        .facts(titles.map(|title| (title, msg!("mail-cancelled"))));
    let mut closing = msg!("mail-called-off-nothing-to-do");
    for booking in &bookings {
        if super::reader::was_paid_for(db, booking.id).await? {
            letter = letter.say(msg!("mail-called-off-refund", reference = booking.reference));
            letter = money_mail::paid_back(db, letter, booking).await?;
            closing = msg!("mail-called-off-nothing-to-pay");
        }
    }
    Ok(Some(letter.say(closing).link(msg!("mail-whats-on"), "/")))
}

/// An address can be corrected while the mail waits, and nobody may get another's tickets.
pub(super) fn of_one_address(mut bookings: Vec<Booking>) -> Vec<Booking> {
    let address = bookings.iter().find_map(|booking| booking.email.clone());
    bookings.retain(|booking| booking.email == address);
    bookings
}
