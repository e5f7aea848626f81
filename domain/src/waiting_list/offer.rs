//! Offering free seats to the parties that wait.

use std::collections::HashSet;

use chrono::TimeDelta;
use sqlx::{PgConnection, PgPool};

use crate::{
    Result,
    booking::{admission, best, hold},
    ids::{AccountId, PerformanceId},
    inventory::{Availability, Found, Layout, Party, Performance, Sale, Vacancy, performance},
    outbox::Job,
};

/// Long enough to find a mail. An offer also ends when the sale does.
pub const OFFER_TIME: TimeDelta = TimeDelta::hours(1);

/// Ends each transaction that frees seats, so that nobody else ever sees them free.
///
/// Its caller has locked seats, so it is too late in the order of locks to wait for any. A party or
/// a seat that another request is busy with is passed over, and `pass_on` looks again.
/// Returns whether any party had an offer.
pub(crate) async fn offer(tx: &mut PgConnection, performance: &Performance) -> Result<bool> {
    if performance.sale() != Sale::Open {
        return Ok(false);
    }
    let parties = sqlx::query!(
        r#"select party.id as "id!", customer_id as "customer!: AccountId", size as "size!", wheelchair as "wheelchair!"
           from party join account on account.id = customer_id
           where performance_id = $1 and state = 'waiting' and disabled_at is null order by party.id"#,
        performance.id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    if parties.is_empty() {
        return Ok(false);
    }

    let layout = Layout::within(tx, &performance.hall).await?;
    let mut vacancy = Availability::of(&mut *tx, performance).await?.vacancy(&layout, None);
    let until = (performance.as_of + OFFER_TIME).min(performance.sale_closes_at().utc());
    // Seats only get fewer here, so a long list costs one search for each kind of party that does not fit.
    let mut unfit = HashSet::new();
    let mut offered = false;
    for waiting in parties {
        let party = Party { size: waiting.size as usize, category: None, wheelchair: waiting.wheelchair };
        let choose = |vacancy: &Vacancy| match vacancy.find(&party) {
            Found::Together(seats) | Found::Split(seats) => Some(layout.ids_at(&seats)),
            Found::TooFew => None,
        };
        let kind = (party.size, party.wheelchair);
        if unfit.contains(&kind) || choose(&vacancy).is_none() {
            unfit.insert(kind);
            continue;
        }
        if !is_ready(tx, performance, waiting.customer, &party).await? {
            continue;
        }
        let locked = best::lock_without_waiting(tx, performance, &layout, &mut vacancy, waiting.customer, choose);
        let Some(seats) = locked.await? else { continue };
        let seats: Vec<_> = seats.iter().map(|seat| seat.id).collect();

        // The list was read before the customer was locked.
        let marked = sqlx::query!(
            "update waiting_party set offered_until = $4
             where id = (select id from party where id = $1 and size = $2 and wheelchair = $3 and state = 'waiting')",
            waiting.id,
            waiting.size,
            waiting.wheelchair,
            until,
        );
        if marked.execute(&mut *tx).await?.rows_affected() == 1 {
            hold::grant(tx, performance.id, waiting.customer, &seats, until).await?;
            Job::SeatsOffered { party: waiting.id }.enqueue(tx).await?;
            seats.iter().filter_map(|&id| layout.position(id)).for_each(|position| vacancy.free[position] = false);
            offered = true;
        }
    }
    Ok(offered)
}

/// Locks the customer if they are not busy, not holding seats already, and within the limit.
async fn is_ready(
    tx: &mut PgConnection,
    performance: &Performance,
    customer: AccountId,
    party: &Party,
) -> Result<bool> {
    if !admission::try_lock_customer(tx, performance.id, customer).await? {
        return Ok(false);
    }
    let standing = admission::standing(tx, performance.id, customer).await?;
    Ok(standing.held.is_empty() && standing.check_count(performance, party.size).is_ok())
}

/// Offers the seats that no transaction freed: those whose hold or offer ran out. The worker calls
/// this every moment. Returns the performances in which it made an offer.
pub async fn pass_on(db: &PgPool) -> Result<Vec<PerformanceId>> {
    let due = sqlx::query_scalar!(
        "select performance.id from performance,
         lateral (select min(size) as smallest, bool_or(wheelchair) as wheelchair
                  from party where performance_id = performance.id and state = 'waiting') as waiting
         where status = 'published' and coalesce(sale_closes_at, starts_at) > now() and starts_at > now()
           and smallest is not null
           and smallest <= (select count(*) from stock join seat on seat.id = seat_id
                            where performance_id = performance.id and state = 'free'
                              and (held_until is null or held_until <= now())
                              and (wheelchair or mark is distinct from 'wheelchair'))"
    )
    .fetch_all(db)
    .await?;
    let mut changed = Vec::new();
    for id in due {
        let mut tx = db.begin().await?;
        let performance = performance::lock_shared(&mut tx, id).await?;
        if offer(&mut tx, &performance).await? {
            changed.push(id);
        }
        tx.commit().await?;
    }
    Ok(changed)
}
