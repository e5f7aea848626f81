//! What has been agreed with a group, changing it, and confirming the booking.

use base::{
    Error, Result,
    actor::Actor,
    error::Refusal,
    hall_time::{GivenTime, HallTime},
    ids::BookingId,
    money::MAX_PRICE,
    msg,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::Group;
use crate::{
    box_office::discretion::require_may_reduce,
    halls::Layout,
    ledger,
    ledger::{Cause, Row},
    orders::{AgreedPrice, Choices, Event, Quote, SeatChoice, Ticket, paid},
    programme::{Performance, Status},
};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Terms {
    /// For each seat, in minor units. None: the usual price of its category.
    pub price: Option<i64>,
    /// The first seats.
    pub free_places: usize,
    /// When it lapses, if it is still provisional.
    pub deadline: Option<GivenTime>,
}

impl Terms {
    pub(super) fn check(self, seats: usize) -> Result<()> {
        if self.price.is_some_and(|price| !(0..=MAX_PRICE).contains(&price)) {
            Err(Error::invalid("price", msg!("group-bad-price", most = MAX_PRICE)))
        } else if self.free_places > seats {
            Err(Error::invalid("free_places", msg!("group-too-many-free", count = seats)))
        } else {
            Ok(())
        }
    }

    /// The usual prices count as agreed too, so that no fee is added to them.
    pub(super) fn priced(
        self,
        performance: &Performance,
        layout: &Layout,
        seats: &SeatChoice,
    ) -> Result<(Choices, Quote)> {
        let chosen = || layout.seats().filter(|(id, _)| seats.contains(id));
        let prices = chosen().enumerate().filter_map(|(index, (id, seat))| {
            let price = if index < self.free_places { 0 } else { self.price_in(performance, &seat.category)? };
            Some((id, AgreedPrice { price, discount: 0 }))
        });
        let mut choices = Choices::default();
        choices.agreed_prices.extend(prices);
        let quote = Quote::of(performance, chosen(), &choices)?;
        Ok((choices, quote))
    }

    fn price_in(self, performance: &Performance, category: &str) -> Option<i64> {
        self.price.or_else(|| performance.price(category).map(|price| price.minor))
    }
}

pub(super) fn deadline(performance: &Performance, given: GivenTime) -> Result<HallTime> {
    const FIELD: &str = "provisional_until";
    let time = given.resolve(FIELD, performance.hall.time_zone)?;
    if time.utc() <= performance.as_of {
        Err(Error::invalid(FIELD, msg!("group-deadline-is-past", time)))
    } else if time > performance.starts_at && performance.status != Status::Postponed {
        Err(Error::invalid(FIELD, msg!("group-deadline-after-start", time = performance.starts_at)))
    } else {
        Ok(time)
    }
}

/// It needs no payment, since a school pays by transfer afterwards. False if it was confirmed already.
pub async fn confirm(db: &PgPool, actor: Actor, id: BookingId) -> Result<bool> {
    let mut tx = db.begin().await?;
    let group = super::lock(&mut tx, actor, id).await?;
    group.require_live()?;
    if !group.booking.is_provisional() {
        return Ok(false);
    }
    paid::mark_confirmed(&mut tx, id).await?;
    Event::GroupConfirmed { booking: &group.booking }.emit(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// False if they were like this already. A confirmed booking takes no deadline. `seen` is the group's edition.
pub async fn change_terms(db: &PgPool, actor: Actor, id: BookingId, terms: Terms, seen: Option<&str>) -> Result<bool> {
    let mut tx = db.begin().await?;
    let group = super::lock(&mut tx, actor, id).await?;
    group.require_live()?;
    Error::unless_current(seen, &group.edition())?;
    terms.check(group.count())?;
    let (old, price) = (&group.booking, terms.price.map(|minor| group.booking.performance.currency.amount(minor)));
    let (pay_by, repriced) = (group.deadline_under(terms)?, group.repriced(terms)?);
    if (pay_by, price) == (old.pay_by, group.price) && repriced.is_empty() {
        return Ok(false);
    }
    let reduction = repriced.iter().map(|(old, new)| old.price.minor - new.price.minor).sum();
    require_may_reduce(&mut *tx, actor, old, reduction).await?;

    sqlx::query!(
        "with moved as (update booking set pay_by = $4 where id = $2)
         insert into group_booking (id, booking_id, price) values ($1, $2, $3)
         on conflict (booking_id) do update set price = $3",
        Uuid::now_v7(),
        id.0,
        terms.price,
        pay_by.map(HallTime::utc),
    )
    .execute(&mut *tx)
    .await?;
    recharge(&mut tx, actor, &group, &repriced).await?;
    let (new, _) = paid::settle(&mut tx, Some(actor), id, Cause::Exchange).await?;
    Event::GroupChanged { old, new: &new, prices: [group.price, price] }.emit(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

impl Group {
    fn deadline_under(&self, terms: Terms) -> Result<Option<HallTime>> {
        let (Some(old), performance) = (self.booking.pay_by, &self.booking.performance) else { return Ok(None) };
        let given = terms.deadline.ok_or_else(|| Error::invalid("provisional_until", msg!("group-needs-deadline")))?;
        // A form shows no seconds.
        let minute = |time: HallTime| time.utc().timestamp() / 60;
        let is_kept = minute(given.resolve("provisional_until", performance.hall.time_zone)?) == minute(old);
        Ok(Some(if is_kept { old } else { deadline(performance, given)? }))
    }

    /// Each ticket whose price changes, as it is and as it will be. A ticket that is paid for keeps its price while
    /// the agreed one stays, even if the usual prices have changed since.
    fn repriced(&self, terms: Terms) -> Result<Vec<(&Ticket, Ticket)>> {
        let is_same_price = terms.price == self.price.map(|price| price.minor);
        let mut tickets: Vec<_> = self.booking.live_tickets().collect();
        tickets.sort_by_key(|ticket| ticket.price.minor > 0);
        let mut changes = Vec::new();
        for (index, ticket) in tickets.into_iter().enumerate() {
            let Ticket { place, category, price, .. } = ticket;
            let minor = if index < terms.free_places {
                0
            } else if is_same_price && price.minor > 0 {
                price.minor
            } else {
                let unpriced = || Refusal::NoPrice.because(msg!("seat-awaits-price", place, category));
                terms.price_in(&self.booking.performance, category).ok_or_else(unpriced)?
            };
            if minor != price.minor {
                changes.push((ticket, Ticket { price: price.currency.amount(minor), ..ticket.clone() }));
            }
        }
        Ok(changes)
    }
}

/// As in an exchange, the old charges are taken back and the new ones made.
async fn recharge(tx: &mut PgConnection, actor: Actor, group: &Group, changes: &[(&Ticket, Ticket)]) -> Result<()> {
    let (booking, (old, new)): (_, (Vec<_>, Vec<_>)) =
        (&group.booking, changes.iter().map(|(old, new)| (*old, new)).unzip());
    let taken_back = booking.charges_for(&old, Cause::Exchange).into_iter().map(Row::reversed);
    let mut rows: Vec<_> = taken_back.chain(booking.charges_for(&new, Cause::Exchange)).collect();
    rows.extend(booking.lapsed_reduction(booking.balance.after(&rows)));
    let (ids, prices): (Vec<_>, Vec<_>) = new.iter().map(|ticket| (ticket.id, ticket.price.minor)).unzip();
    sqlx::query!(
        "update ticket set price = new.price from unnest($1::uuid[], $2::bigint[]) as new (id, price)
         where ticket.id = new.id",
        ids as _,
        &prices,
    )
    .execute(&mut *tx)
    .await?;
    ledger::append(tx, Some(actor), &rows).await
}
