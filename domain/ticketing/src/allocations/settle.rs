//! Taking seats back from an outside seller, and entering the rest as sold.

use base::{
    Error, Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{AllocationId, BookingId, SeatId},
    messages::some_of,
    msg,
};
use sqlx::{PgConnection, PgPool};

use super::{Allocation, HandedSeat, Handover, Split, record};
use crate::{
    box_office::{Contact, DeskSale},
    orders::{Booking, Choices, Kind, Placed, SeatChoice, confirm, policy::Policy},
    programme::Status,
    stock, waiting_list,
};

#[derive(Clone, Copy, Debug)]
pub struct Settling<'a> {
    pub allocation: AllocationId,
    pub returned: &'a [SeatId],
    /// How many seats staff were shown as sold.
    pub sold: Option<usize>,
}

/// Once, and also after the date has been played or postponed. What the seller owes is due on the new booking.
pub async fn settle(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    settling: Settling<'_>,
) -> Result<Created<Allocation>> {
    let Settling { allocation: id, returned, sold } = settling;
    let (mut tx, handover) = record::lock(db, actor, id).await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &(id, returned)).await?;
    if claim.replayed {
        return Ok(claim.with(handover.allocation));
    }
    handover.require_open()?;
    let split = handover.split(returned)?;
    if sold.is_some_and(|sold| sold != split.sold.len()) {
        return Err(Error::Stale(msg!("allocation-changed-meanwhile")));
    }
    if handover.performance.status == Status::Cancelled && !split.sold.is_empty() {
        return Err(Refusal::PerformanceCancelled.because(msg!("allocation-date-cancelled")));
    }

    // The sold seats come back too, for a moment that nobody sees, and are then sold as any others are.
    give_back(&mut tx, &handover, &ids(handover.kept()), &split).await?;
    let booking = if split.sold.is_empty() { None } else { Some(sell(&mut tx, actor, &handover, &split).await?) };
    close(&mut tx, id, booking.as_ref().map(|booking| booking.id)).await?;
    let entry = entry(Action::SettledAllocation, &handover, &split)
        .with(Field::Booking, booking.map(|booking| booking.reference))
        .with(Field::Commission, split.commission)
        .with(Field::Total, split.net());
    entry.record(&mut tx, actor).await?;
    waiting_list::offer(&mut tx, &handover.performance).await?;
    let allocation = record::load(&mut *tx, id).await?;
    tx.commit().await?;
    Ok(claim.with(allocation))
}

/// Ahead of the settlement, which is not needed if no seat is left. Returns how many came back.
pub async fn take_back(db: &PgPool, actor: Actor, id: AllocationId, seats: &[SeatId]) -> Result<usize> {
    let (mut tx, handover) = record::lock(db, actor, id).await?;
    handover.require_open()?;
    let split = handover.split(seats)?;
    if split.returned.is_empty() {
        return Ok(0);
    }
    give_back(&mut tx, &handover, &ids(split.returned.iter().copied()), &split).await?;
    if split.sold.is_empty() {
        close(&mut tx, id, None).await?;
    }
    entry(Action::TookSeatsBack, &handover, &split).record(&mut tx, actor).await?;
    waiting_list::offer(&mut tx, &handover.performance).await?;
    tx.commit().await?;
    Ok(split.returned.len())
}

/// Ends the allocation of `seats`, and notes which of them were returned.
async fn give_back(tx: &mut PgConnection, handover: &Handover, seats: &[SeatId], split: &Split<'_>) -> Result<()> {
    stock::lock(tx, handover.performance.id, seats).await?;
    stock::give_back(tx, handover.performance.id, seats).await?;
    sqlx::query!(
        "update allocation_seat set is_returned = true where allocation_id = $1 and seat_id = any($2)",
        handover.allocation.id.0,
        ids(split.returned.iter().copied()) as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

async fn sell(tx: &mut PgConnection, actor: Actor, handover: &Handover, split: &Split<'_>) -> Result<Booking> {
    let mut choices = Choices::default();
    choices.agreed_prices = split.agreed_prices();
    let sale = DeskSale {
        // The allocation's lock keeps this from happening twice. Nobody can be waiting for a new key.
        key: IdempotencyKey::generate(),
        performance: handover.performance.id,
        seats: SeatChoice::for_staff(split.sold.iter().map(|seat| seat.id))?,
        choices,
        total: Some(split.net().minor),
        contact: Contact { name: &handover.allocation.seller, ..Contact::default() },
        even_if_blocked: true,
        seen: None,
    };
    let placed = Placed { kind: Kind::Allocation, policy: Policy::Settlement, ..sale.placed_by(actor)? };
    Ok(confirm::within(tx, &placed).await?.booking)
}

async fn close(tx: &mut PgConnection, id: AllocationId, booking: Option<BookingId>) -> Result<()> {
    sqlx::query!("update allocation set settled_at = now(), booking_id = $2 where id = $1", id.0, booking as _)
        .execute(tx)
        .await?;
    Ok(())
}

fn entry(action: Action, handover: &Handover, split: &Split<'_>) -> Entry {
    record::entry(action, &handover.performance, &handover.allocation.seller)
        .with(Field::Returned, some_of(split.returned.iter().map(|seat| &seat.place)))
}

fn ids<'a>(seats: impl Iterator<Item = &'a HandedSeat>) -> Vec<SeatId> {
    seats.map(|seat| seat.id).collect()
}
