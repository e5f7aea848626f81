//! Whom a letter is for. Its language is theirs, whoever caused it to be written.

use accounts::{Account, Email};
use base::{Result, ids::BookingId, messages::Language};
use sqlx::PgConnection;
use ticketing::orders::Booking;

pub struct Reader {
    pub email: Email,
    pub name: String,
    /// None if they have stated none, and so get the site's.
    pub language: Option<Language>,
    /// The address is known to be the confirmed one of their account.
    pub is_confirmed: bool,
}

impl Reader {
    pub fn of_account(account: &Account) -> Option<Self> {
        let (email, name) = (account.email.clone()?, account.name.clone());
        Some(Self { email, name, language: account.language, is_confirmed: account.confirmed })
    }

    /// Of bookings that share one address. The account's language comes before the one that they were made in.
    pub async fn of_bookings(db: &mut PgConnection, bookings: &[Booking]) -> Result<Option<Self>> {
        let Some(Booking { email: Some(email), name, .. }) = first_vouched_for(db, bookings).await? else {
            return Ok(None);
        };
        let account = match bookings.iter().find_map(Booking::account) {
            Some(customer) => Some(accounts::load(&mut *db, customer).await?),
            None => None,
        };
        let of_account = account.as_ref().and_then(|account| account.language);
        let mut language = of_account.or_else(|| bookings.iter().find_map(|booking| booking.language));
        if language.is_none() && account.is_none() {
            language = language_of_records(db, bookings).await?;
        }
        let is_confirmed = account.is_some_and(|account| account.confirmed && account.email.as_ref() == Some(email));
        Ok(Some(Self { email: email.clone(), name: name.clone(), language, is_confirmed }))
    }
}

/// A guest's address may be a stranger's, and is not written to until it is proved or money has come.
async fn first_vouched_for<'a>(db: &mut PgConnection, bookings: &'a [Booking]) -> Result<Option<&'a Booking>> {
    for booking in bookings {
        if !booking.is_unproved || was_paid_for(db, booking.id).await? {
            return Ok(Some(booking));
        }
    }
    Ok(None)
}

/// That of the account whose record the desk sold them to.
async fn language_of_records(db: &mut PgConnection, bookings: &[Booking]) -> Result<Option<Language>> {
    let account = sqlx::query!(
        "select language from customer join account on account.id in (customer.id, person_id)
           where customer.id = any($1) and language is not null order by account.id <> customer.id, customer.id limit 1",
        Vec::from_iter(bookings.iter().filter_map(|booking| booking.record)) as _,
    );
    Ok(account.fetch_optional(db).await?.and_then(|account| account.language))
}

/// Whether money has ever come in for it.
pub async fn was_paid_for(db: &mut PgConnection, id: BookingId) -> Result<bool> {
    let exists = sqlx::query_scalar!(
        r#"select exists (select from ledger where booking_id = $1 and kind = 'payment') as "exists!""#,
        id.0,
    );
    Ok(exists.fetch_one(db).await?)
}
