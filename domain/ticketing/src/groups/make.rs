//! Making a group's booking, and seeing first what it would be.

use base::{
    Error, Result,
    actor::{Actor, Role},
    creation,
    hall_time::HallTime,
    ids::PerformanceId,
    msg, secret, text,
};
use sqlx::{PgConnection, PgPool};

use super::{Seats, Terms, seats::House, terms};
use crate::{
    box_office::{Contact, DeskSale},
    orders::{Choices, IdempotencyKey, Kind, Quote, Receipt, SeatChoice, confirm, policy::Policy, record},
    programme::{Performance, performance},
    rights,
    stock::Availability,
};

#[derive(Clone, Debug)]
pub struct NewGroup<'a> {
    pub performance: PerformanceId,
    pub seats: Seats<'a>,
    /// Its name is the organisation's.
    pub contact: Contact<'a>,
    /// Without a deadline, it is confirmed at once.
    pub terms: Terms,
    /// Without this, a blocked seat is refused with a warning.
    pub even_if_blocked: bool,
    /// The total that staff agreed to.
    pub total: Option<i64>,
    /// The edition of the proposal that they were shown.
    pub seen: Option<&'a str>,
}

/// It holds no seat.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub quote: Quote,
    /// None if it would be confirmed at once, as one that costs nothing is.
    pub deadline: Option<HallTime>,
    /// Changes with the performance, the seats and the total.
    pub edition: String,
    seats: SeatChoice,
    choices: Choices,
}

pub async fn propose(db: &PgPool, actor: Actor, new: &NewGroup<'_>) -> Result<Proposal> {
    rights::for_performance(db, actor, Role::Seller, new.performance).await?;
    let mut db = db.acquire().await?;
    let performance = performance::load(&mut *db, new.performance).await?;
    new.proposal(&mut db, &performance).await
}

pub async fn make(db: &PgPool, actor: Actor, key: Option<&IdempotencyKey>, new: &NewGroup<'_>) -> Result<Receipt> {
    rights::for_performance(db, actor, Role::Seller, new.performance).await?;
    let mut tx = db.begin().await?;
    // The key stands for the request and not for its seats, since a resend would find others.
    let request = ("group", new.performance, &new.seats, new.contact, new.terms);
    let claim = creation::claim(&mut tx, actor.id.0, key, &request).await?;
    if claim.replayed {
        let id = sqlx::query_scalar!("select booking_id from group_booking where id = $1", claim.record);
        let id = id.fetch_one(&mut *tx).await?;
        return Ok(Receipt { booking: record::load(&mut tx, id).await?, replayed: true });
    }

    // So that no seat goes between being found and being sold.
    let performance = performance::lock_exclusive(&mut tx, new.performance).await?;
    let Proposal { deadline, edition, seats, choices, .. } = new.proposal(&mut tx, &performance).await?;
    if new.seen.is_some_and(|seen| seen != edition) {
        return Err(Error::Stale(msg!("group-proposal-changed")));
    }
    let sale = DeskSale {
        key: IdempotencyKey::generate(),
        performance: performance.id,
        seats,
        choices,
        total: new.total,
        contact: new.contact,
        even_if_blocked: new.even_if_blocked,
        seen: None,
    };
    let mut placed = sale.placed_by(actor)?;
    (placed.kind, placed.provisional_until) = (Kind::Group, deadline.map(HallTime::utc));
    let receipt = confirm::within(&mut tx, &placed).await?;
    sqlx::query!(
        "insert into group_booking (id, booking_id, price) values ($1, $2, $3)",
        claim.record,
        receipt.booking.id.0,
        new.terms.price,
    )
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(receipt)
}

impl NewGroup<'_> {
    async fn proposal(&self, db: &mut PgConnection, performance: &Performance) -> Result<Proposal> {
        Policy::Desk { even_if_blocked: self.even_if_blocked, seen: None }.require_open(performance)?;
        let layout = performance.layout_within(db).await?;
        let house = House { layout: &layout, availability: Availability::of(&mut *db, performance).await? };
        let seats = house.find(&self.seats)?;
        text::line("name", self.contact.name, 200)?;
        self.contact.guest()?;
        self.terms.check(seats.len())?;
        let deadline = self.terms.deadline.map(|given| terms::deadline(performance, given)).transpose()?;

        let (choices, quote) = self.terms.priced(performance, &layout, &seats)?;
        let edition = secret::digest(&format!("{} {seats:?} {}", performance.edition(), quote.total()));
        Ok(Proposal { deadline: deadline.filter(|_| quote.total().minor > 0), quote, edition, seats, choices })
    }
}
