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
        let Some(Booking { email: Some(email), name, .. }) = bookings.first() else { return Ok(None) };
        let account = match bookings.iter().find_map(|booking| booking.customer) {
            Some(customer) => Some(accounts::load(db, customer).await?),
            None => None,
        };
        let of_account = account.as_ref().and_then(|account| account.language);
        let language = of_account.or_else(|| bookings.iter().find_map(|booking| booking.language));
        let is_confirmed = account.is_some_and(|account| account.confirmed && account.email.as_ref() == Some(email));
        Ok(Some(Self { email: email.clone(), name: name.clone(), language, is_confirmed }))
    }
}
