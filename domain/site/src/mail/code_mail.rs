//! The one letter that a guest's address gets before it is proved or paid for.

use base::{Result, ids::BookingId, msg};
use sqlx::PgConnection;
use ticketing::{
    guests::code,
    orders::{Booking, Status, record},
};

use super::{Letter, heading, letter::Stationery, reader::Reader};

pub async fn asked(db: &mut PgConnection, stationery: Stationery, id: BookingId) -> Result<Option<Letter>> {
    let booking = record::load(db, id).await?;
    about(db, stationery, &booking).await
}

/// Nothing, if it comes too late. It may go to a stranger, so it quotes nothing that the guest typed.
pub async fn about(db: &mut PgConnection, stationery: Stationery, booking: &Booking) -> Result<Option<Letter>> {
    let code = code::of(db, booking.id).await?.filter(|_| booking.status == Status::AwaitingPayment);
    let Some((code, email)) = code.zip(booking.email.clone()) else { return Ok(None) };
    let reader = Reader { email, name: String::new(), language: booking.language, is_confirmed: false };
    let letter = (stationery.letter(reader, msg!("mail-code-subject", code = code.as_str())))
        .say(msg!("mail-code-news", until = booking.pay_by))
        .facts([(msg!("booking-code"), code)]);
    let page = heading::page_of(db, booking).await?;
    let letter = heading::heading(letter, booking).link(msg!("booking-code-title"), &page);
    Ok(Some(letter.say(msg!("mail-code-not-you"))))
}
