//! Whom a letter is for. Its language is theirs, whoever caused it to be written.

use accounts::{Account, Email};
use base::{Result, messages::Language};
use sqlx::PgConnection;
use ticketing::orders::Booking;

pub struct Reader {
    pub email: Email,
    pub name: String,
    /// None if they have stated none, and so get the site's.
    pub language: Option<Language>,
}

impl Reader {
    pub fn of_account(account: &Account) -> Option<Self> {
        Some(Self { email: account.email.clone()?, name: account.name.clone(), language: account.language })
    }

    /// Of bookings that share one address. The account's language comes before the one that they were made in.
    pub async fn of_bookings(db: &mut PgConnection, bookings: &[Booking]) -> Result<Option<Self>> {
        let Some(Booking { email: Some(email), name, .. }) = bookings.first() else { return Ok(None) };
        let of_account = match bookings.iter().find_map(|booking| booking.customer) {
            Some(customer) => accounts::load(db, customer).await?.language,
            None => None,
        };
        let language = of_account.or_else(|| bookings.iter().find_map(|booking| booking.language));
        Ok(Some(Self { email: email.clone(), name: name.clone(), language }))
    }
}
