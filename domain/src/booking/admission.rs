//! Whether a customer may take seats for a performance, and how many.

use std::collections::{HashMap, HashSet};

use sqlx::PgConnection;

use super::Wanted;
use crate::{
    Result,
    actor::Actor,
    error::Refusal,
    ids::{AccountId, PerformanceId, SeatId},
    inventory::Performance,
    text,
};

/// A customer who asks for seats.
#[derive(Clone, Copy, Debug)]
pub struct Shopper {
    pub actor: Actor,
    /// The performance's waiting room has let them in.
    pub has_turn: bool,
}

impl From<Actor> for Shopper {
    fn from(actor: Actor) -> Self {
        Self { actor, has_turn: false }
    }
}

impl Shopper {
    pub(crate) fn require_turn(self, performance: &Performance) -> Result<()> {
        if performance.terms.waiting_room.is_some() && !self.has_turn {
            return Err(Refusal::NotYourTurn.because("This sale has a waiting room, and it is not your turn."));
        }
        Ok(())
    }
}

/// What a locked customer has for a performance. Only this transaction can add to it.
pub(crate) struct Standing {
    pub held: Vec<SeatId>,
    /// The seats that carry the customer's name, whether or not the hold has run out.
    pub marked: Vec<SeatId>,
    pub has_ever_held: bool,
    booked: i64,
    has_confirmed_address: bool,
}

/// Locks the customer first.
pub(crate) async fn standing(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<Standing> {
    lock_customer(tx, performance, customer).await?;
    standings(tx, performance, &[customer]).await?.remove(&customer).ok_or_else(AccountId::not_found)
}

pub(super) async fn standings(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customers: &[AccountId],
) -> Result<HashMap<AccountId, Standing>> {
    // Seats that are booked matter only to a limit, and counting them is the dear part.
    let rows = sqlx::query!(
        r#"select id, confirmed_at is not null as "confirmed!",
                  (select key from hold where performance_id = $1 and customer_id = account.id) as hold_key,
                  holding.held as "held: Vec<SeatId>", holding.marked as "marked: Vec<SeatId>",
                  case when (select max_seats_per_customer from performance where id = $1) is not null then
                      (select sum((select count(*) filter (where cancelled_at is null)
                                   from ticket where booking_id = booking.id))::bigint
                       from booking where customer_id = account.id and performance_id = $1)
                  end as booked
           from account, lateral (
               select array_agg(seat_id) filter (where held_until > statement_timestamp()) as held,
                      array_agg(seat_id) as marked
               from stock where performance_id = $1 and held_by = account.id) as holding
           where id = any($2)"#,
        performance.0,
        customers as _,
    )
    .fetch_all(tx)
    .await?;
    let standings = rows.into_iter().map(|row| {
        let (held, marked) = (row.held.unwrap_or_default(), row.marked.unwrap_or_default());
        (
            row.id,
            Standing {
                held,
                marked,
                has_ever_held: row.hold_key.is_some(),
                booked: row.booked.unwrap_or(0),
                has_confirmed_address: row.confirmed,
            },
        )
    });
    Ok(standings.collect())
}

/// Puts one customer's parallel requests in a line, which is what makes the limit hold.
pub(crate) async fn lock_customer(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(customer_lock($1, $2))", performance.0, customer.0)
        .execute(tx)
        .await?;
    Ok(())
}

/// False if one of the customer's own requests has the lock.
pub(crate) async fn try_lock_customer(
    tx: &mut PgConnection,
    performance: PerformanceId,
    customer: AccountId,
) -> Result<bool> {
    let locked = sqlx::query_scalar!(
        r#"select pg_try_advisory_xact_lock(customer_lock($1, $2)) as "locked!""#,
        performance.0,
        customer.0,
    );
    Ok(locked.fetch_one(tx).await?)
}

/// What becomes of the seats that the customer is holding already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EarlierHold {
    Stays,
    IsReplaced,
}

impl Standing {
    /// Every rule that can be checked before the seats are locked, for an order alone or in a batch.
    pub(super) fn admit(
        &self,
        performance: &Performance,
        shopper: Shopper,
        wanted: &Wanted,
        earlier: EarlierHold,
    ) -> Result<()> {
        self.require_open(performance)?;
        match wanted {
            Wanted::These(seats) => {
                // A hold outlasts the turn in which it was made, and an offer needs none. Nor does a part of either.
                if !seats.iter().all(|seat| self.held.contains(seat)) {
                    shopper.require_turn(performance)?;
                }
                self.check_limit(performance, seats, earlier)
            }
            Wanted::Best(party) => {
                shopper.require_turn(performance)?;
                self.check_count(performance, party.size)
            }
        }
    }

    /// Refuses unless the sale is open to this customer.
    pub fn require_open(&self, performance: &Performance) -> Result<()> {
        if let Some(obstacle) = performance.sale().obstacle() {
            return Err(Refusal::NotOnSale.because(obstacle));
        }
        if performance.terms.needs_confirmed_email && !self.has_confirmed_address {
            let message = "This performance needs a confirmed mail address. Open the link that we mailed you.";
            return Err(Refusal::EmailNotConfirmed.because(message));
        }
        Ok(())
    }

    fn kept(&self, earlier: EarlierHold) -> &[SeatId] {
        if earlier == EarlierHold::Stays { &self.held } else { &[] }
    }

    /// The hold was allowed as a whole, but a part of it may strand the rest.
    pub(super) fn must_mind_gaps(&self, performance: &Performance, seats: &[SeatId]) -> bool {
        let is_the_hold = seats.len() == self.held.len() && seats.iter().all(|seat| self.held.contains(seat));
        performance.terms.no_single_gaps && !is_the_hold
    }

    /// Refuses if `seats`, on top of those booked and those still held, are more than the performance allows.
    pub fn check_limit(&self, performance: &Performance, seats: &[SeatId], earlier: EarlierHold) -> Result<()> {
        self.check_count(performance, seats.iter().chain(self.kept(earlier)).collect::<HashSet<_>>().len())
    }

    pub fn check_count(&self, performance: &Performance, seats: usize) -> Result<()> {
        let wanted = seats as i64;
        match performance.terms.max_seats_per_customer {
            Some(limit) if self.booked + wanted > i64::from(limit) => Err(Refusal::LimitExceeded.because(format!(
                "One customer can have {} for this performance. With those already held and booked, this makes {}.",
                text::count(limit, "seat"),
                self.booked + wanted,
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn add_booked(&mut self, seats: &[SeatId]) {
        self.held.retain(|seat| !seats.contains(seat));
        self.booked += seats.len() as i64;
    }
}
