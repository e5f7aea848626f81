//! What staff write to ticket holders: one letter to each address, for all of its bookings.

use base::{
    Result,
    ids::{AnnouncementId, BookingId},
    messages::{Language, some_of},
    msg, site_settings,
};
use sqlx::{PgConnection, PgPool};
use ticketing::{
    announcements::message::{Preview, Wording},
    orders::{Booking, record},
};
use url::Url;

use super::{Letter, letter::Stationery, performance_mail::of_one_address, reader::Reader};

/// The letter as a reader of one language gets it.
pub struct MessageProof {
    pub language: Language,
    pub subject: String,
    pub text: String,
}

pub async fn sent(
    db: &mut PgConnection,
    stationery: Stationery,
    id: AnnouncementId,
    bookings: &[BookingId],
) -> Result<Option<Letter>> {
    let (wording, bookings) = (Wording::load(db, id).await?, load(db, bookings).await?);
    Ok(Reader::of_bookings(db, &bookings).await?.map(|reader| letter(stationery, reader, &wording, &bookings)))
}

/// One ticket holder's letter in each language, the site's first. Empty if nobody has an address.
pub async fn message_proofs(
    db: &PgPool,
    public_url: &Url,
    wording: &Wording,
    preview: &Preview,
) -> Result<Vec<MessageProof>> {
    let mut db = db.acquire().await?;
    let (site, bookings) = (site_settings::load(&mut *db).await?, load(&mut db, &preview.example).await?);
    let Some(reader) = Reader::of_bookings(&mut db, &bookings).await? else { return Ok(Vec::new()) };
    let mut proofs = Vec::from_iter(Language::all().map(|language| {
        let stationery = Stationery { site: site.clone(), public_url: public_url.clone() };
        let (email, name) = (reader.email.clone(), reader.name.clone());
        let text =
            letter(stationery, Reader { email, name, language: Some(language), ..reader }, wording, &bookings).text();
        MessageProof { language, subject: language.say(&wording.subject), text }
    }));
    proofs.sort_by_key(|proof| proof.language != site.language);
    Ok(proofs)
}

async fn load(db: &mut PgConnection, ids: &[BookingId]) -> Result<Vec<Booking>> {
    let mut bookings = of_one_address(record::load_many(db, ids).await?);
    bookings.sort_by_key(|booking| (booking.performance.starts_at, booking.performance.id));
    Ok(bookings)
}

fn letter(stationery: Stationery, reader: Reader, wording: &Wording, bookings: &[Booking]) -> Letter {
    let dates = bookings.chunk_by(|a, b| a.performance.id == b.performance.id).map(|same| {
        let reference = some_of(same.iter().map(|booking| &booking.reference));
        (&same[0].performance, msg!("booking-titled", reference))
    });
    (stationery.letter(reader, &wording.subject))
        .say(&wording.text)
        .say(msg!("mail-message-about", count = bookings.len()))
        .facts(dates)
}
