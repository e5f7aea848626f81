//! Without an account, a booking is opened by the browser that made it, or by a link to it. Either opens that booking
//! and no other, whoever owns it by now.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{AccountId, BookingId},
    paging::Page,
    secret,
};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use uuid::Uuid;

use crate::orders::{self, Booking};

/// A browser forgets the oldest beyond these. Its mail opens it again.
const MOST_LINKS: usize = 20;

/// What a browser keeps in its session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keys {
    /// It has no row until it asks for seats.
    guest: AccountId,
    /// The tokens of the links that it has opened. They are looked up at each use, so one that is ended stops at once.
    links: Vec<String>,
}

/// The right to act on one booking.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    booking: BookingId,
    owner: AccountId,
}

impl Access {
    /// To be used for `booking` alone. It has none of the rights of the owner's role.
    pub fn owner_of(self, booking: BookingId) -> Option<Actor> {
        (self.booking == booking).then(|| Actor::new(self.owner, Role::Guest))
    }

    pub async fn by_link(db: &PgPool, token: &str) -> Result<Option<Self>> {
        Ok(Keys::generate().with_link(token).access(db).await?.pop())
    }
}

impl Keys {
    pub fn generate() -> Self {
        Self { guest: AccountId(Uuid::now_v7()), links: Vec::new() }
    }

    pub fn guest(&self) -> Actor {
        Actor::new(self.guest, Role::Guest)
    }

    pub fn with_link(mut self, token: &str) -> Self {
        self.links.insert(0, token.to_owned());
        self.links.truncate(MOST_LINKS);
        self
    }

    pub async fn owner_of(&self, db: &PgPool, booking: BookingId) -> Result<Option<Actor>> {
        Ok(self.access(db).await?.into_iter().find_map(|access| access.owner_of(booking)))
    }

    /// In the order of [`orders::by_date`].
    pub async fn bookings(&self, db: &PgPool, skip: u32) -> Result<Page<Booking, u32>> {
        let ids = Vec::from_iter(self.access(db).await?.iter().map(|access| access.booking));
        orders::by_date_with(db, self.guest(), &ids, skip).await
    }

    async fn access(&self, db: &PgPool) -> Result<Vec<Access>> {
        let access = sqlx::query_as!(
            Access,
            r#"select id as "booking!: BookingId", customer_id as "owner!: AccountId" from booking
               where guest_id is not null
                 and id = any(array(select id from booking where guest_id = $1
                                    union all select booking_id from ticket_link where hash = any($2)))"#,
            self.guest.0,
            &Vec::from_iter(self.links.iter().map(|token| secret::hash(token))),
        );
        Ok(access.fetch_all(db).await?)
    }
}

/// The token of a link for a buyer who has no browser. It was never mailed, so it proves no address.
pub async fn issue_token(db: &PgPool, booking: BookingId) -> Result<String> {
    let token = secret::generate();
    sqlx::query!(
        "insert into ticket_link (hash, booking_id, is_mailed) values ($1, $2, false)",
        secret::hash(&token),
        booking.0,
    )
    .execute(db)
    .await?;
    Ok(token)
}
