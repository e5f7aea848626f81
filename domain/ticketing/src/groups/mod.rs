//! A school's or a firm's booking, of up to the whole hall. It is provisional until staff confirm it or it is paid, and
//! its price and its count can change afterwards. A group pays no fees.

pub mod count;
mod make;
pub mod papers;
mod seats;
mod terms;

use base::{
    Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::BookingId,
    money::Money,
    msg, secret,
};
pub use make::{NewGroup, Proposal, make, propose};
pub use seats::{Seats, stretches};
use sqlx::{PgConnection, PgPool};
pub use terms::{Terms, change_terms, confirm};

use crate::orders::{Booking, Kind, record};

#[derive(Clone, Debug)]
pub struct Group {
    pub booking: Booking,
    /// For each seat but the free places. None: the usual price of its category.
    pub price: Option<Money>,
}

pub async fn get(db: &PgPool, actor: Actor, id: BookingId) -> Result<Group> {
    actor.require_for_some(Role::Seller)?;
    let mut db = db.acquire().await?;
    let booking = record::load(&mut db, id).await?;
    Group::of(&mut db, actor, booking).await
}

async fn lock(tx: &mut PgConnection, actor: Actor, id: BookingId) -> Result<Group> {
    actor.require_for_some(Role::Seller)?;
    let booking = record::lock(tx, id).await?;
    Group::of(tx, actor, booking).await
}

impl Group {
    /// A part that has moved to another date has the price of the whole, until it is given its own.
    async fn of(db: &mut PgConnection, actor: Actor, booking: Booking) -> Result<Self> {
        actor.require_for(Role::Seller, booking.performance.show_id)?;
        if booking.kind != Kind::Group {
            return Err(BookingId::not_found());
        }
        let price = sqlx::query_scalar!(
            "select price from group_booking
             where booking_id in ($1, (select split_from from booking where id = $1))
             order by booking_id = $1 desc limit 1",
            booking.id.0,
        );
        let price = price.fetch_optional(db).await?.flatten();
        Ok(Self { price: price.map(|minor| booking.performance.currency.amount(minor)), booking })
    }

    pub fn count(&self) -> usize {
        self.booking.live_tickets().count()
    }

    /// Those that cost nothing where the others are paid for, such as the teachers'.
    pub fn free_places(&self) -> usize {
        if self.price.map_or(self.booking.performance.is_free, |price| price.minor == 0) {
            return 0;
        }
        self.booking.live_tickets().filter(|ticket| ticket.price.minor == 0).count()
    }

    /// Changes with its seats, its prices and its deadline. A form that acts on them carries it.
    pub fn edition(&self) -> String {
        let tickets = self.booking.edition_of(&Vec::from_iter(self.booking.live_tickets()));
        secret::digest(&format!("{tickets} {:?} {:?}", self.price, self.booking.pay_by))
    }

    fn require_live(&self) -> Result<()> {
        if self.booking.has_ended() { Err(Refusal::TicketCancelled.because(msg!("group-has-ended"))) } else { Ok(()) }
    }
}
