//! Places in unreserved areas, for tickets that exist already and need new ones.

use std::collections::{BTreeMap, HashMap};

use base::{
    Result,
    ids::{PerformanceId, SeatId},
};
use sqlx::PgConnection;

use super::LockedSeat;
use crate::halls::Place;

/// Locks a free place for each of `wanted` that is unreserved, in the area of the same name, for as long as there are
/// any. Those of `block`, which a presale's code opens, come first. It never waits, so it may come in any order.
pub(crate) async fn lock_alternatives(
    tx: &mut PgConnection,
    performance: PerformanceId,
    wanted: &[(SeatId, &Place)],
    block: Option<&str>,
) -> Result<HashMap<SeatId, LockedSeat>> {
    let (mut areas, mut found) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
    for (id, place) in wanted.iter().filter(|(_, place)| place.is_unreserved()) {
        areas.entry(place.zone.as_str()).or_default().push(*id);
    }
    for (area, places) in areas {
        let free = lock_free(tx, performance, area, block, places.len()).await?;
        found.extend(places.into_iter().zip(free));
    }
    Ok(found)
}

/// Up to `count` of an area's places, of which those in `block` come first. It never waits.
pub(crate) async fn lock_free(
    tx: &mut PgConnection,
    performance: PerformanceId,
    area: &str,
    block: Option<&str>,
    count: usize,
) -> Result<Vec<LockedSeat>> {
    let free = sqlx::query_scalar!(
        "select seat_id from stock join seat on seat.id = seat_id
         where performance_id = $1 and zone = $2 and row_label = ''
           and (state = 'free' or block_name = $4 and covered_blocks[1] is null)
           and holder(state = 'free' and (select has_waiting_party($1)), held_by, held_until) is null
         order by state = 'free', ordinal limit $3 for no key update of stock skip locked",
        performance.0,
        area,
        count as i64,
        block,
    );
    let free = free.fetch_all(&mut *tx).await?;
    super::lock(tx, performance, &free).await
}
