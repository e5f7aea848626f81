//! Offering free seats to the parties that wait.

use std::collections::HashSet;

use base::{
    Result, boxed,
    ids::{AccountId, PerformanceId, SeatId},
    outbox::Job,
};
use chrono::TimeDelta;
use sqlx::PgConnection;

use crate::{
    halls::{Found, Layout, Mark, Party, Vacancy},
    orders::{
        Wanted, best,
        decide::{Request, decide, screen},
        hold,
        policy::Policy,
        quota,
        usage::Usage,
    },
    programme::{Performance, Sale, performance},
    stock::{Availability, THE_LIST},
};

/// From the sending of its mail, and long enough to find that. An offer also ends when the sale does.
pub const OFFER_TIME: TimeDelta = TimeDelta::hours(1);

/// Ends each transaction that frees seats, so that nobody else ever sees them free.
///
/// Its caller has locked seats, so it is too late in the order of locks to wait for any. A party or
/// a seat that another request is busy with is passed over, and `pass_on` looks again.
/// Returns whether any seat changed.
#[boxed]
pub async fn offer(tx: &mut PgConnection, performance: &Performance) -> Result<bool> {
    if performance.sale() != Sale::Open {
        return Ok(false);
    }
    let parties = sqlx::query!(
        r#"select party.id as "id!", customer_id as "customer!: AccountId", lacking as "size!", wheelchair as "wheelchair!"
           from party join account on account.id = customer_id
           where performance_id = $1 and state = 'waiting' and disabled_at is null order by party.id"#,
        performance.id.0,
    )
    .fetch_all(&mut *tx)
    .await?;
    if parties.is_empty() {
        return Ok(false);
    }

    let layout = performance.layout_within(tx).await?;
    let mut vacancy = Availability::of(&mut *tx, performance).await?.vacancy(&layout, Some(THE_LIST));
    let until = (performance.as_of + OFFER_TIME).min(performance.sale_closes_at().utc());
    // Seats only get fewer here, so a long list costs one search for each kind of party that does not fit.
    let mut unfit = HashSet::new();
    let (mut offered, mut met_someone_busy) = (false, false);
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
        if !quota::try_lock_customer(tx, performance.id, waiting.customer).await? {
            met_someone_busy = true;
            continue;
        }
        let quota = quota::lock(tx, performance.id, waiting.customer).await?;
        let wanted = Wanted::Best(party.clone());
        let request = Request::plain(&Policy::Offer, &wanted);
        if !quota.held.is_empty() || screen(performance, request, Some(&quota), &Usage::default()).is_err() {
            continue;
        }
        let free_before = vacancy.free.clone();
        let locked =
            best::lock_without_waiting(tx, performance, &layout, &mut vacancy, Some(THE_LIST).into(), choose).await?;
        met_someone_busy |= vacancy.free != free_before;
        let Some(seats) = locked else { continue };
        let Ok(quote) = decide(performance, request, Some(&quota), &seats, &Usage::default(), None) else { continue };
        let seats = quote.seats();

        // The list was read before the customer was locked.
        let marked = sqlx::query!(
            "update waiting_party set offered_until = $4, offered_at = $5
             where id = (select id from party where id = $1 and lacking = $2 and wheelchair = $3 and state = 'waiting')",
            waiting.id,
            waiting.size,
            waiting.wheelchair,
            until,
            performance.as_of,
        );
        if marked.execute(&mut *tx).await?.rows_affected() == 1 {
            hold::grant(tx, performance.id, waiting.customer, &seats, until).await?;
            Job::SeatsOffered { party: waiting.id }.enqueue(tx).await?;
            seats.iter().filter_map(|&id| layout.position(id)).for_each(|position| vacancy.free[position] = false);
            offered = true;
        }
    }
    Ok((!met_someone_busy && make_public(tx, performance).await?) || offered)
}

/// An offer does not wait for seats that are side by side, so its party must be told when they are not.
pub fn are_apart(layout: &Layout, seats: &[SeatId]) -> bool {
    let wheelchair = seats.iter().filter_map(|&id| layout.seat(id)).any(|seat| seat.mark == Some(Mark::Wheelchair));
    let offered = layout.ids().iter().map(|id| seats.contains(id)).collect();
    let party = Party { size: seats.len(), category: None, wheelchair };
    matches!(Vacancy::new(&layout.plan, layout.seating(), offered).find(&party), Found::Split(_))
}

/// For performances that are locked.
pub(crate) async fn offer_all(tx: &mut PgConnection, ids: &[PerformanceId]) -> Result<()> {
    let awaited = sqlx::query_scalar!(
        "select distinct performance_id from waiting_party where performance_id = any($1)",
        ids as _
    );
    let awaited: Vec<_> = awaited.fetch_all(&mut *tx).await?.into_iter().map(PerformanceId).collect();
    for performance in performance::load_many(&mut *tx, &awaited).await? {
        offer(tx, &performance).await?;
    }
    Ok(())
}

/// The list has no use for the seats whose holds had run out, so they are anyone's.
async fn make_public(tx: &mut PgConnection, performance: &Performance) -> Result<bool> {
    let cleared = sqlx::query!(
        "update stock set held_by = null, held_until = null
         where performance_id = $1 and seat_id = any(array(
             select seat_id from stock where performance_id = $1 and held_by is not null and held_until <= $2
             for no key update skip locked))",
        performance.id.0,
        performance.as_of,
    );
    Ok(cleared.execute(tx).await?.rows_affected() > 0)
}
