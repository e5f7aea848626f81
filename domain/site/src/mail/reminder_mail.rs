//! The reminder on the day before a performance.

use base::{Result, ids::BookingId, msg};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;
use ticketing::orders::{Status, record};

use super::{Letter, booking_mail, letter::Stationery, reader::Reader};

/// It may have waited for the mail server, so it does not say "tomorrow".
pub async fn coming(
    db: &mut PgConnection,
    stationery: Stationery,
    id: BookingId,
    starts_at: DateTime<Utc>,
) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    let performance = &booking.performance;
    let is_as_it_was = booking.status == Status::Confirmed
        && performance.status.is_going_ahead()
        && performance.starts_at.utc() == starts_at;
    if !is_as_it_was || performance.has_started() || !stationery.site.sends_reminders {
        return Ok(None);
    }
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(&booking)).await? else { return Ok(None) };
    let letter = stationery.letter(reader, msg!("mail-coming-subject", performance)).say(msg!("mail-coming-news"));
    booking_mail::details(db, letter, &booking).await.map(Some)
}
