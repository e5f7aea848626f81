//! The mail that says that a date is postponed or transferred: one letter to each address, for all of its bookings.

use base::{Result, ids::BookingId, messages::Message, msg, site_settings};
use sqlx::{PgConnection, PgPool};
use ticketing::{
    orders::{Booking, record},
    rescheduling::{self, Change, ChangeStatus, Preview},
};
use url::Url;
use uuid::Uuid;

use super::{
    Letter, MessageProof,
    booking_mail::particulars,
    heading::{heading, page_of},
    letter::Stationery,
    money_mail::how_to_pay,
    performance_mail::of_one_address,
    reader::Reader,
};

/// Nothing, if a later change has taken its place or the bookings have ended.
pub async fn changed(
    db: &mut PgConnection,
    stationery: Stationery,
    ids: &[BookingId],
    rescheduling: Uuid,
) -> Result<Option<Letter>> {
    let (mut bookings, mut changes) = (Vec::new(), Vec::new());
    for booking in of_one_address(record::load_many(db, ids).await?) {
        let change = rescheduling::of_booking(&mut *db, booking.id).await?;
        if let Some(change) = change.filter(|change| change.id == rescheduling) {
            bookings.push(booking);
            changes.push(change);
        }
    }
    let Some(reader) = Reader::of_bookings(db, &bookings).await? else { return Ok(None) };
    letter(db, stationery, reader, &Vec::from_iter(bookings.iter().zip(&changes))).await
}

/// The letter that each of the samples would get. Its link is withdrawn again, and opens nothing.
pub async fn rescheduling_proofs(db: &PgPool, public_url: &Url, preview: &Preview) -> Result<Vec<MessageProof>> {
    let mut tx = db.begin().await?;
    let (site, mut proofs) = (site_settings::load(&mut *tx).await?, Vec::new());
    for (booking, change) in &preview.samples {
        let Some(reader) = Reader::of_bookings(&mut tx, std::slice::from_ref(booking)).await? else { continue };
        let language = reader.language.unwrap_or(site.language);
        let stationery = Stationery { site: site.clone(), public_url: public_url.clone() };
        let (letter, subject) =
            (letter(&mut tx, stationery, reader, &[(booking, change)]).await?, subject(booking, change));
        proofs.extend(letter.map(|letter| MessageProof {
            language,
            subject: language.say(subject),
            text: letter.text(),
        }));
    }
    tx.rollback().await?;
    Ok(proofs)
}

fn subject(booking: &Booking, change: &Change) -> Message {
    let performance = &booking.performance;
    match change.status {
        ChangeStatus::Retimed => msg!("mail-new-date-subject", performance),
        ChangeStatus::Transferred => msg!("mail-transferred-subject", performance),
        ChangeStatus::ToBeAnnounced | ChangeStatus::Moving | ChangeStatus::Unseated => {
            msg!("mail-postponed-subject", title = performance.title, was = change.was)
        }
    }
}

async fn letter(
    db: &mut PgConnection,
    stationery: Stationery,
    reader: Reader,
    news: &[(&Booking, &Change)],
) -> Result<Option<Letter>> {
    let Some(&(first, change)) = news.first() else { return Ok(None) };
    let mut letter = stationery.letter(reader, subject(first, change)).say(change.news(first));
    for &(booking, change) in news {
        letter = letter.say(change.outcome(booking));
        if let Some(offer) = change.offer(booking) {
            let page = page_of(db, booking).await?;
            let choice =
                if booking.balance.paid > 0 { msg!("mail-choice-link") } else { msg!("mail-choice-link-unpaid") };
            letter = letter.say(offer).link(choice, &page);
        }
        letter = match change.status {
            ChangeStatus::Retimed | ChangeStatus::Transferred => {
                particulars(db, letter, booking, !change.is_open).await?
            }
            _ if booking.lapses_at().is_some() => how_to_pay(db, heading(letter, booking), booking).await?,
            // The calendar file takes the old date out of theirs.
            _ => heading(letter, booking).calendar(booking),
        };
    }
    Ok(Some(letter))
}
