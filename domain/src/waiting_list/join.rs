//! Joining the list, and leaving it.

use sqlx::PgPool;
use uuid::Uuid;

use super::offer;
use crate::{
    Error, Result,
    actor::Actor,
    booking::{Shopper, admission, hold},
    creation::{self, Created},
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::PerformanceId,
    inventory::{Availability, Found, Layout, Party, Vacancy, performance},
};

/// Joining again changes the party and keeps its place, for as long as it is still waiting.
/// A party takes seats of any category.
pub async fn join(db: &PgPool, shopper: impl Into<Shopper>, id: PerformanceId, party: &Party) -> Result<()> {
    join_once(db, shopper.into(), None, id, party).await.map(drop)
}

/// The list goes before the waiting room, so a newcomer to it must have come through the room.
pub async fn join_once(
    db: &PgPool,
    shopper: Shopper,
    key: Option<&IdempotencyKey>,
    id: PerformanceId,
    party: &Party,
) -> Result<Created<()>> {
    let (mut tx, customer) = (db.begin().await?, shopper.actor);
    let claim = creation::claim(&mut tx, customer.id.0, key, &("party", id, party)).await?.with(());
    if claim.replayed {
        return Ok(claim);
    }
    let performance = performance::lock_shared(&mut tx, id).await?;
    let standing = admission::standing(&mut tx, id, customer.id).await?;
    standing.require_open(&performance)?;
    standing.check_count(&performance, party.size)?;

    let layout = Layout::within(&mut tx, &performance.hall).await?;
    let party = &Party { category: None, ..party.clone() };
    require_fit_for_the_hall(&layout, party)?;
    let vacancy = Availability::of(&mut *tx, &performance).await?.vacancy(&layout, Some(customer.id));
    if vacancy.find(party) != Found::TooFew {
        return Err(Refusal::NotSoldOut.because("There are seats for your party now, so there is no need to wait."));
    }

    let offered_until = sqlx::query_scalar!(
        "delete from waiting_party
         where id = (select id from party where performance_id = $1 and customer_id = $2 and state <> 'waiting')
         returning offered_until",
        id.0,
        customer.id.0,
    )
    .fetch_optional(&mut *tx)
    .await?;
    if offered_until.flatten() > Some(performance.as_of) && !standing.held.is_empty() {
        return Err(Refusal::NotSoldOut.because("Seats are being held for you. Confirm them or give them up first."));
    }
    let fresh = Uuid::now_v7();
    let place = sqlx::query_scalar!(
        "insert into waiting_party (id, performance_id, customer_id, size, wheelchair) values ($1, $2, $3, $4, $5)
         on conflict on constraint one_party_per_customer do update set size = $4, wheelchair = $5, changed_at = now()
         returning id",
        fresh,
        id.0,
        customer.id.0,
        party.size as i32,
        party.wheelchair,
    );
    if place.fetch_one(&mut *tx).await? == fresh {
        shopper.require_turn(&performance)?;
    }
    tx.commit().await?;
    Ok(claim)
}

/// A party that the empty hall could not seat would wait for ever.
fn require_fit_for_the_hall(layout: &Layout, party: &Party) -> Result<()> {
    let empty = Vacancy::new(&layout.plan, layout.seating(), vec![true; layout.ids().len()]);
    if party.wheelchair && empty.find(&Party { size: 1, ..party.clone() }) == Found::TooFew {
        Err(Error::invalid("wheelchair", "This hall has no wheelchair places. Ask the box office."))
    } else if empty.find(party) == Found::TooFew {
        Err(Error::invalid("count", "This hall does not have that many seats."))
    } else {
        Ok(())
    }
}

/// Seats that were on offer pass on. Repeating it changes nothing.
pub async fn leave(db: &PgPool, customer: Actor, id: PerformanceId) -> Result<()> {
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, id).await?;
    admission::lock_customer(&mut tx, id, customer.id).await?;
    let offered_until = sqlx::query_scalar!(
        "delete from waiting_party where performance_id = $1 and customer_id = $2 returning offered_until",
        id.0,
        customer.id.0,
    )
    .fetch_optional(&mut *tx)
    .await?;
    if offered_until.flatten() > Some(performance.as_of) {
        hold::release(&mut tx, id, customer.id).await?;
        offer(&mut tx, &performance).await?;
    }
    Ok(tx.commit().await?)
}
