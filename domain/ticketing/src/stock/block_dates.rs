//! The dates that a change to a block applies to.

use base::{
    Result, boxed,
    ids::{PerformanceId, SeatId},
};
use sqlx::PgConnection;

use crate::{
    halls::hall,
    programme::{Performance, performance},
};

#[derive(Clone, Copy, Debug)]
pub enum Dates {
    Only(PerformanceId),
    /// With every coming performance of the same show in the same hall, and those that are added later.
    RunOf(PerformanceId),
}

impl Dates {
    pub(crate) fn named(self) -> PerformanceId {
        let (Self::Only(id) | Self::RunOf(id)) = self;
        id
    }
}

/// Every performance before any seat, in order of id. Returns the one that is named, and all of them.
#[boxed]
pub(super) async fn lock(tx: &mut PgConnection, dates: Dates) -> Result<(Performance, Vec<Performance>)> {
    let id = dates.named();
    let performance = performance::load(&mut *tx, id).await?;
    performance.require_not_cancelled()?;
    if matches!(dates, Dates::RunOf(_)) {
        // So that no date is added to the run meanwhile.
        hall::lock(tx, performance.hall.id).await?;
    }
    let ids = sqlx::query_scalar!(
        "select other.id from performance join performance as other using (show_id, hall_id)
         where performance.id = $1
           and (other.id = $1 or ($2 and is_coming(other) and other.status <> 'cancelled'))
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
    let named = performances.iter().find(|each| each.id == id).ok_or_else(PerformanceId::not_found)?;
    Ok((named.clone(), performances))
}

/// Also those that are sold or allocated, and would come back to it.
pub(super) async fn seats_in(tx: &mut PgConnection, performance: PerformanceId, name: &str) -> Result<Vec<SeatId>> {
    let seats = sqlx::query_scalar!(
        "select seat_id from stock where performance_id = $1 and $2 = any(block_name || covered_blocks)",
        performance.0,
        name,
    );
    Ok(seats.fetch_all(tx).await?)
}
