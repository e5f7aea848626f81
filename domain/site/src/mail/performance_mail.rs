//! Mail about a whole performance: one letter to each address, for all of its bookings.

use base::{Result, ids::BookingId};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;
use ticketing::orders::{Booking, record};

use super::{
    Letter,
    booking_mail::{begin, details},
    letter::Stationery,
};

pub async fn time_changed(
    db: &mut PgConnection,
    stationery: Stationery,
    ids: &[BookingId],
    was: DateTime<Utc>,
) -> Result<Option<Letter>> {
    let mut bookings = record::load_many(db, ids).await?;
    bookings.retain(|booking| !booking.is_cancelled() && booking.performance.starts_at.utc() != was);
    let bookings = of_one_address(bookings);
    let Some(first) = bookings.first() else { return Ok(None) };
    let Some(letter) = begin(stationery, first, "New time") else { return Ok(None) };

    let performance = &first.performance;
    let mut letter = letter
        .say(format!("The time of {} has changed. Your seats and tickets stay valid.", performance.title))
        .facts([("Was", performance.hall.time_zone.at(was)), ("Is now", performance.starts_at)]);
    for booking in &bookings {
        letter = details(db, letter, booking).await?;
    }
    Ok(Some(letter))
}

pub async fn cancelled(db: &mut PgConnection, stationery: Stationery, ids: &[BookingId]) -> Result<Option<Letter>> {
    let bookings = of_one_address(record::load_many(db, ids).await?);
    Ok(bookings.first().and_then(|first| {
        let performance = &first.performance;
        let letter = begin(stationery, first, "Performance cancelled")?
            .say(format!(
                "We are sorry: {} on {} is cancelled.\n{}",
                performance.title, performance.starts_at, performance.cancellation_reason
            ))
            .facts(bookings.iter().map(|booking| (format!("Booking {}", booking.reference), "cancelled")))
            .say("There is nothing to pay, and nothing that you need to do.")
            .link("See what else is on", "/");
        Some(letter)
    }))
}

/// An address can be corrected while the mail waits, and nobody may get another's tickets.
pub(super) fn of_one_address(mut bookings: Vec<Booking>) -> Vec<Booking> {
    let address = bookings.iter().find_map(|booking| booking.email.clone());
    bookings.retain(|booking| booking.email == address);
    bookings
}
