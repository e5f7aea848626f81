//! A guest holds and orders seats, by the same path as anyone.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{AccountId, PerformanceId},
    person, secret, text,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::{Network, code};
use crate::{
    orders::{IdempotencyKey, Order, Placed, Receipt, Shopper, Wanted, confirm, order::Guest},
    shop,
};

/// As typed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details<'a> {
    pub name: &'a str,
    pub reading: &'a str,
    pub phone: &'a str,
    pub email: &'a str,
    pub wants_news: bool,
}

impl Details<'_> {
    /// What is wrong with them, if anything is.
    pub fn fault(self) -> Option<Error> {
        self.parse().err()
    }

    fn parse(self) -> Result<Guest> {
        Ok(Guest {
            name: text::line("name", self.name, 200)?,
            reading: person::reading(self.reading)?,
            phone: person::phone(self.phone)?,
            email: Some(Email::parse(self.email)?),
            ..Guest::default()
        })
    }
}

/// The guest of a program that keeps no session. A retry is the same guest, and so finds its booking.
pub fn for_request(key: &IdempotencyKey, email: &str) -> Result<Actor> {
    let hash = secret::hash(key.within(Email::parse(email)?.as_str()).as_str());
    Ok(Actor::new(AccountId(Uuid::from_slice(&hash[..16]).map_err(Error::internal)?), Role::Guest))
}

/// `code` is a presale's, or empty.
pub async fn hold(
    db: &PgPool,
    guest: Shopper,
    from: &Network,
    id: PerformanceId,
    wanted: &Wanted,
    code: &str,
) -> Result<()> {
    let mut tx = db.begin().await?;
    from.enter(&mut tx, guest.actor).await?;
    let performance = shop::hold_within(&mut tx, guest, id, wanted, code).await?;
    from.require_within_share(&mut tx, guest.actor, &performance).await?;
    Ok(tx.commit().await?)
}

/// Nothing here depends on what else the address has booked, so an order learns nothing of that.
pub async fn book(db: &PgPool, guest: Shopper, from: &Network, order: &Order, details: Details<'_>) -> Result<Receipt> {
    let placed = Placed::by_guest(guest, order.clone(), details.parse()?)?;
    let mut tx = db.begin().await?;
    from.enter(&mut tx, guest.actor).await?;
    let receipt = confirm::within(&mut tx, &placed).await?;
    if let Receipt { booking, replayed: false } = &receipt {
        sqlx::query!(
            "insert into address_proof (booking_id, wants_news) values ($1, $2)",
            booking.id.0,
            details.wants_news,
        )
        .execute(&mut *tx)
        .await?;
        from.require_within_share(&mut tx, guest.actor, &booking.performance).await?;
        if booking.awaits_code() {
            code::send_first(&mut tx, booking).await?;
        }
    }
    tx.commit().await?;
    Ok(receipt)
}
