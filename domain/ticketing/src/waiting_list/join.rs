//! Joining the list, and leaving it.

use accounts::{unconfirmed, unconfirmed::Mail};
use base::{
    Error, Result, actor::Actor, creation, creation::Created, error::Refusal, idempotency_key::IdempotencyKey,
    ids::PerformanceId, msg,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{State, offer};
use crate::{
    halls::{Found, Layout, Party, Vacancy},
    orders::{Shopper, hold, policy::Policy, quota},
    programme::performance,
    stock::Availability,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joined {
    Newly,
    WithAnotherParty,
    AsBefore,
}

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
) -> Result<Created<Joined>> {
    let (mut tx, customer) = (db.begin().await?, shopper.actor);
    let claim = creation::claim(&mut tx, customer.id.0, key, &("party", id, party)).await?;
    if claim.replayed {
        return Ok(claim.with(Joined::AsBefore));
    }
    let performance = performance::lock_shared(&mut tx, id).await?;
    let quota = quota::lock(&mut tx, id, customer.id).await?;
    Policy::Offer.require_open(&performance)?;
    quota.require_address_for(&performance)?;
    quota.require_room_for(&performance, party.size)?;

    let layout = performance.layout_within(&mut tx).await?;
    let party = &Party { category: None, ..party.clone() };
    require_fit_for_the_hall(&layout, party)?;
    let vacancy = Availability::of(&mut *tx, &performance).await?.vacancy(&layout, Some(customer.id));
    if vacancy.find(party) != Found::TooFew {
        return Err(Refusal::NotSoldOut.because(msg!("no-need-to-wait")));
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
    if offered_until.flatten() > Some(performance.as_of) && !quota.held.is_empty() {
        return Err(Refusal::NotSoldOut.because(msg!("offer-still-open")));
    }
    let fresh = Uuid::now_v7();
    let place = sqlx::query_scalar!(
        "insert into waiting_party (id, performance_id, customer_id, size, wheelchair) values ($1, $2, $3, $4, $5)
         on conflict on constraint one_party_per_customer do update set size = $4, wheelchair = $5, changed_at = now()
         where not exists (select from party
                           where id = waiting_party.id and size = $4 and lacking = $4 and wheelchair = $5)
         returning id",
        fresh,
        id.0,
        customer.id.0,
        party.size as i32,
        party.wheelchair,
    );
    let joined = match place.fetch_optional(&mut *tx).await? {
        Some(id) if id == fresh => Joined::Newly,
        Some(_) => Joined::WithAnotherParty,
        None => Joined::AsBefore,
    };
    if joined == Joined::Newly {
        shopper.require_turn(&performance)?;
        if !quota.has_confirmed_address {
            require_room_for_an_offer(&mut tx, customer).await?;
        }
    }
    tx.commit().await?;
    Ok(claim.with(joined))
}

/// Each party that waits may cause a letter, and an address that nobody has confirmed gets only a few.
async fn require_room_for_an_offer(tx: &mut PgConnection, customer: Actor) -> Result<()> {
    let account = sqlx::query!(
        r#"select email, (select count(*) from party join performance on performance.id = performance_id
                          where customer_id = $1 and state = 'waiting' and dismissed_at is null
                            and starts_at > now()) as "waiting!"
           from account where id = $1"#,
        customer.id.0,
    );
    let account = account.fetch_one(&mut *tx).await?;
    match account.email {
        Some(email) if account.waiting > unconfirmed::room(tx, &email, Mail::Offer).await? => Err(Error::Unconfirmed),
        _ => Ok(()),
    }
}

/// A party that the empty hall could not seat would wait for ever.
fn require_fit_for_the_hall(layout: &Layout, party: &Party) -> Result<()> {
    let empty = Vacancy::new(&layout.plan, layout.seating(), vec![true; layout.ids().len()]);
    if party.wheelchair && empty.find(&Party { size: 1, ..party.clone() }) == Found::TooFew {
        Err(Error::invalid("wheelchair", msg!("hall-lacks-wheelchair-places")))
    } else if empty.find(party) == Found::TooFew {
        Err(Error::invalid("count", msg!("party-larger-than-hall")))
    } else {
        Ok(())
    }
}

/// Seats that were on offer pass on. Returns where the party stood, if there was one.
pub async fn leave(db: &PgPool, customer: Actor, id: PerformanceId) -> Result<Option<State>> {
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, id).await?;
    quota::lock_customer(&mut tx, id, customer.id).await?;
    let party = sqlx::query!(
        r#"delete from waiting_party where performance_id = $1 and customer_id = $2
           returning offered_until, (select state::text from party where id = waiting_party.id) as "state!: State""#,
        id.0,
        customer.id.0,
    );
    let Some(party) = party.fetch_optional(&mut *tx).await? else { return Ok(None) };
    if party.offered_until > Some(performance.as_of) {
        hold::release(&mut tx, id, customer.id).await?;
        offer(&mut tx, &performance).await?;
    }
    tx.commit().await?;
    Ok(Some(party.state))
}
