//! Mail to a group about its booking.

use base::{
    Result,
    ids::BookingId,
    messages::{Message, ToValue},
    msg,
};
use sqlx::PgConnection;
use ticketing::{
    groups,
    orders::{Booking, record},
    receipts::Line,
};

use super::{Letter, booking_mail::details, heading::heading, letter::Stationery, money_mail, reader::Reader};

/// Nothing once it has been confirmed or has ended, since each has a letter of its own.
pub async fn reserved(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    if !booking.is_provisional() {
        return Ok(None);
    }
    let subject = msg!("mail-provisional-subject", performance = booking.performance);
    about(db, stationery, &booking, subject, msg!("mail-provisional-news")).await
}

/// Nothing once it has ended.
pub async fn changed(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    if booking.has_ended() {
        return Ok(None);
    }
    let subject = msg!("mail-group-changed-subject", performance = booking.performance);
    about(db, stationery, &booking, subject, msg!("mail-group-changed-news")).await
}

async fn about(
    db: &mut PgConnection,
    stationery: Stationery,
    booking: &Booking,
    subject: Message,
    news: Message,
) -> Result<Option<Letter>> {
    let Some(reader) = Reader::of_bookings(db, std::slice::from_ref(booking)).await? else { return Ok(None) };
    let letter = stationery.letter(reader, subject).say(news);
    if !booking.is_provisional() {
        return details(db, letter, booking).await.map(Some);
    }
    let seats = (msg!("seats"), groups::stretches(booking.live_tickets().map(|ticket| &ticket.place)));
    let lines = Line::by_price(booking.live_tickets().map(|ticket| (ticket.charge(), ticket.tax_rate)));
    let sums = (lines.into_iter().map(|line| (line.what, line.amount)))
        .chain(booking.extras())
        .chain([(msg!("my-booking-total"), booking.total())])
        .chain((booking.balance.paid > 0).then(|| (msg!("mail-paid"), booking.paid())));
    let facts = [seats].into_iter().chain(sums.map(|(label, amount)| (label, amount.to_value())));
    money_mail::how_to_pay(db, heading(letter, booking).facts(facts), booking).await.map(Some)
}
