//! Keeping seats off sale under a name, such as "house" or "camera".

use std::collections::{BTreeMap, HashMap};

use sqlx::{PgConnection, PgPool};

use super::{
    Performance, SeatStatus, performance,
    stock::{self, Becomes, LockedSeat},
};
use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    ids::{PerformanceId, SeatId},
    text,
};

/// For a block that is given no name.
pub const USUAL_NAME: &str = "house";

const ON_SALE: &str = "on sale";

#[derive(Clone, Copy, Debug)]
pub enum Dates {
    Only(PerformanceId),
    /// With every coming performance of the same show in the same hall.
    RunOf(PerformanceId),
}

/// All or none: a seat that is held or booked on any of the dates refuses the lot.
pub async fn block(db: &PgPool, actor: Actor, dates: Dates, seats: &[SeatId], name: &str) -> Result<()> {
    actor.require(Role::Operator)?;
    let name = text::line("name", name, 40)?;
    let mut tx = db.begin().await?;
    for performance in lock(&mut tx, dates, seats).await? {
        let mut locked = stock::lock(&mut tx, performance.id, seats).await?;
        stock::require(&locked, |seat| matches!(seat.status, SeatStatus::Free | SeatStatus::Blocked)).map_err(
            |error| match error {
                Error::SeatsTaken { seats, message } => {
                    Error::SeatsTaken { seats, message: format!("{}. {message}", performance.starts_at) }
                }
                error => error,
            },
        )?;
        locked.retain(|seat| seat.block_name.as_ref() != Some(&name));
        if locked.is_empty() {
            continue;
        }
        stock::set(&mut tx, performance.id, seats, Becomes::Blocked { name: &name }).await?;
        describe("Blocked seats", &performance, &locked, &name).record(&mut tx, actor).await?;
    }
    Ok(tx.commit().await?)
}

/// Returns the performances in which seats came free.
pub(crate) async fn release(
    tx: &mut PgConnection,
    actor: Actor,
    dates: Dates,
    seats: &[SeatId],
) -> Result<Vec<Performance>> {
    let mut changed = Vec::new();
    for performance in lock(tx, dates, seats).await? {
        let mut blocked = stock::lock(tx, performance.id, seats).await?;
        blocked.retain(|seat| seat.status == SeatStatus::Blocked);
        if blocked.is_empty() {
            continue;
        }
        stock::set(tx, performance.id, &blocked.iter().map(|seat| seat.id).collect::<Vec<_>>(), Becomes::Free).await?;
        describe("Released seats", &performance, &blocked, ON_SALE).record(tx, actor).await?;
        changed.push(performance);
    }
    Ok(changed)
}

/// The name of each blocked seat.
pub async fn names(db: &PgPool, actor: Actor, performance: PerformanceId) -> Result<HashMap<SeatId, String>> {
    actor.require(Role::Operator)?;
    let rows = sqlx::query!(
        r#"select seat_id, block_name as "name!" from stock where performance_id = $1 and state = 'blocked'"#,
        performance.0,
    )
    .fetch_all(db)
    .await?;
    Ok(rows.into_iter().map(|row| (row.seat_id, row.name)).collect())
}

fn describe(action: &'static str, performance: &Performance, seats: &[LockedSeat], to: &str) -> audit::Entry {
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for seat in seats {
        by_name.entry(seat.block_name.as_deref().unwrap_or(ON_SALE)).or_default().push(&seat.place);
    }
    let entry = audit::Entry::new(action, performance.id.0, performance);
    by_name.into_iter().fold(entry, |entry, (from, places)| entry.change(&text::some_of(places), from, to))
}

/// Every performance before any seat, in order of id.
async fn lock(tx: &mut PgConnection, dates: Dates, seats: &[SeatId]) -> Result<Vec<Performance>> {
    if seats.is_empty() {
        return Err(Error::invalid("seat_ids", "Select seats on the map first."));
    }
    let (Dates::Only(id) | Dates::RunOf(id)) = dates;
    performance::load(&mut *tx, id).await?.require_not_cancelled()?;
    let ids = sqlx::query_scalar!(
        "select other.id from performance join performance as other using (show_id, hall_id)
         where performance.id = $1
           and (other.id = $1 or ($2 and other.starts_at > now() and other.status <> 'cancelled'))
         order by other.id",
        id.0,
        matches!(dates, Dates::RunOf(_)),
    )
    .fetch_all(&mut *tx)
    .await?;
    let mut performances = Vec::new();
    for id in ids {
        performances.push(performance::lock_shared(tx, id).await?);
    }
    Ok(performances)
}
