//! Writing a hall's new plan, and bringing its coming performances into line with it.

use std::collections::HashMap;

use sqlx::{PgConnection, types::Json};

use super::{Layout, Performance, Plan, Prices, hall};
use crate::{Result, ids::SeatId};

/// The hall and `performances` are locked, and no live ticket is on a removed seat.
pub(crate) async fn revise(
    tx: &mut PgConnection,
    old: &Layout,
    new: &Plan,
    removed: &[SeatId],
    performances: &[Performance],
) -> Result<()> {
    sqlx::query!(
        "update hall set revision = revision + 1, categories = $2, shapes = $3 where id = $1",
        old.hall.0,
        Json(&new.categories) as _,
        Json(&new.shapes) as _,
    )
    .execute(&mut *tx)
    .await?;
    hall::write_seats(tx, old.hall, new).await?;
    sqlx::query!("update seat set removed_at = now() where id = any($1)", removed as _).execute(&mut *tx).await?;

    let ids: Vec<_> = performances.iter().map(|performance| performance.id).collect();
    sqlx::query!(
        "with gone as (delete from stock where performance_id = any($1) and seat_id = any($2))
         insert into stock (performance_id, seat_id)
         select performance, id from unnest($1::uuid[]) as performance, seat where hall_id = $3 and removed_at is null
         on conflict do nothing",
        ids as _,
        removed as _,
        old.hall.0,
    )
    .execute(&mut *tx)
    .await?;

    for performance in performances.iter().filter(|performance| !performance.terms.prices.is_empty()) {
        let prices = Json(carried_over(&performance.terms.prices, &old.plan, new));
        sqlx::query!("update performance set prices = $2 where id = $1", performance.id.0, prices as _)
            .execute(&mut *tx)
            .await?;
    }
    Ok(())
}

/// A new category must not sell for nothing. It takes the highest price that its seats had, or, if
/// they are all new, the highest there is.
fn carried_over(prices: &Prices, old: &Plan, new: &Plan) -> Prices {
    let was: HashMap<_, _> = old.seats.iter().map(|seat| (&seat.place, prices.get(&seat.category))).collect();
    let price = |name: &String| {
        let seats = new.seats.iter().filter(|seat| seat.category == *name);
        let inherited = || seats.filter_map(|seat| *was.get(&seat.place)?).max();
        prices.get(name).or_else(inherited).or(prices.values().max()).copied().unwrap_or(0)
    };
    new.categories.iter().map(|category| (category.name.clone(), price(&category.name))).collect()
}
