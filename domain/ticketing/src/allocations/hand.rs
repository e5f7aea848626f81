//! Handing seats to an outside seller.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Field},
    creation,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{AllocationId, PerformanceId, SeatId},
    msg, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};

use super::{Allocation, Commission, record};
use crate::{
    halls::{Place, Seat},
    programme::{Performance, Status, performance},
    rights, stock,
    stock::LockedSeat,
};

const MAX_NAME: usize = 100;

#[derive(Clone, Debug, Serialize)]
pub struct NewAllocation<'a> {
    pub performance: PerformanceId,
    pub seller: &'a str,
    pub commission: Commission,
    pub seats: Vec<SeatId>,
    /// Besides `seats`.
    pub block: Option<WholeBlock<'a>>,
    /// The edition of the performance whose prices staff were shown.
    #[serde(skip)]
    pub seen: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct WholeBlock<'a> {
    pub name: &'a str,
    /// How many seats staff were shown in it.
    pub seats: usize,
}

/// All or none: a seat that is neither free nor blocked refuses the lot. A draft's seats can be handed over too, since
/// sellers need them before the sale opens.
pub async fn hand(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    new: &NewAllocation<'_>,
) -> Result<Created<Allocation>> {
    rights::for_performance(db, actor, Role::Operator, new.performance).await?;
    let seller = text::line("seller", new.seller, MAX_NAME)
        .map_err(|_| Error::invalid("seller", msg!("allocation-needs-a-seller", most = MAX_NAME)))?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, new).await?;
    let id = AllocationId(claim.record);
    if claim.replayed {
        return Ok(claim.with(record::load(&mut *tx, id).await?));
    }

    let performance = performance::lock_shared(&mut tx, new.performance).await?;
    require_coming(&performance, new.seen)?;
    let wanted = wanted(&mut tx, new).await?;
    let mut locked = stock::lock(&mut tx, performance.id, &wanted).await?;
    locked.sort_by_key(|seat| seat.ordinal);
    stock::require(&locked, LockedSeat::is_unclaimed)?;
    let seats = Vec::from_iter(locked.iter().map(|seat| seat.id));
    let prices: Vec<_> = locked.iter().map(|each| advance_price(&performance, &each.seat)).collect::<Result<_>>()?;

    stock::allocate(&mut tx, performance.id, &seats).await?;
    sqlx::query!(
        "with made as (insert into allocation (id, performance_id, seller, commission) values ($1, $2, $3, $4))
         insert into allocation_seat (allocation_id, seat_id, price) select $1, * from unnest($5::bigint[], $6::bigint[])",
        id.0,
        performance.id.0,
        seller,
        new.commission as _,
        seats as _,
        &prices,
    )
    .execute(&mut *tx)
    .await?;
    let entry = record::entry(Action::AllocatedSeats, &performance, &seller)
        .with(Field::Seats, Place::some(locked.iter().map(|each| &each.seat.place)))
        .with(Field::Commission, new.commission.to_string());
    entry.record(&mut tx, actor).await?;
    let allocation = record::load(&mut *tx, id).await?;
    tx.commit().await?;
    Ok(claim.with(allocation))
}

pub fn can_hand(performance: &Performance) -> bool {
    !matches!(performance.status, Status::Postponed | Status::Cancelled) && !performance.is_over()
}

fn require_coming(performance: &Performance, seen: Option<&str>) -> Result<()> {
    performance.require_not_cancelled()?;
    if !can_hand(performance) {
        return Err(Refusal::NotOnSale.because(msg!("allocation-needs-a-coming-date")));
    }
    if seen.is_some_and(|seen| seen != performance.edition()) {
        return Err(Refusal::TermsChanged.because(msg!("allocation-terms-changed")));
    }
    Ok(())
}

async fn wanted(tx: &mut PgConnection, new: &NewAllocation<'_>) -> Result<Vec<SeatId>> {
    let mut seats = new.seats.clone();
    if let Some(block) = new.block {
        let name = text::line("name", block.name, 40)?;
        let blocked = sqlx::query_scalar!(
            "select seat_id from stock
             where performance_id = $1 and state = 'blocked' and $2 = any(block_name || covered_blocks)",
            new.performance.0,
            name,
        );
        let blocked = blocked.fetch_all(tx).await?;
        if blocked.len() != block.seats {
            return Err(Error::Stale(msg!("allocation-block-changed", name, count = blocked.len())));
        }
        seats.extend(blocked);
    }
    if seats.is_empty() {
        return Err(Error::invalid("seat_ids", msg!("select-seats-first")));
    }
    Ok(seats)
}

/// Of a standard ticket, also on the day itself.
fn advance_price(performance: &Performance, Seat { place, category, .. }: &Seat) -> Result<i64> {
    let price = performance.terms.prices.get(category).copied().or(performance.is_free.then_some(0));
    price.ok_or_else(|| Refusal::NoPrice.because(msg!("seat-awaits-price", place, category)))
}
