//! Writing a hall's new plan. Only the seats that differ are written, in the hall and in its coming performances.

use base::{
    Result,
    error::Refusal,
    ids::{HallId, PerformanceId, SeatId},
    messages::some_of,
    msg,
};
use sqlx::{PgConnection, types::Json};

use super::renumber::Handover;
use crate::{
    halls::{Difference, Layout, Place, Plan, hall},
    programme::Performance,
};

/// An area that shrinks loses only places that no coming date has a use for.
pub(crate) async fn keep_places(
    tx: &mut PgConnection,
    old: &Layout,
    new: Plan,
    coming: &[PerformanceId],
) -> Result<Plan> {
    let in_use = sqlx::query_scalar!(
        "select distinct seat_id from stock
         where performance_id = any($1) and seat_id = any($2) and (state <> 'free' or held_until > now())",
        coming as _,
        Vec::from_iter(old.areas().flat_map(|(_, places)| places).copied()) as _,
    );
    new.keeping_places(old, &in_use.fetch_all(tx).await?.into_iter().collect())
}

/// The hall is locked. None of this makes a buyer wait, so it needs no performance's lock.
/// Carrying the blocks of renumbered seats does, so that is left to the caller.
pub(super) async fn write(
    tx: &mut PgConnection,
    old: &Layout,
    new: &Plan,
    difference: &Difference,
    coming: &[PerformanceId],
) -> Result<Option<Handover>> {
    sqlx::query!(
        "update hall set revision = revision + 1, categories = $2, shapes = $3 where id = $1",
        old.key.hall.0,
        Json(new.categories()) as _,
        Json(new.shapes()) as _,
    )
    .execute(&mut *tx)
    .await?;
    let differing = new.seats().iter().enumerate().filter(|&(index, seat)| old.plan.seats().get(index) != Some(seat));
    let differing: Vec<_> = differing.map(|(index, seat)| (index as i32 + 1, seat)).collect();
    let mut added = hall::write_seats(tx, old.key.hall, &differing).await?;
    added.retain(|&seat| old.seat(seat).is_none());
    let handover = Handover::of(tx, old.key.hall, difference).await?;
    if !added.is_empty() || !difference.removed.is_empty() || handover.is_some() {
        follow_in_productions(tx, old.key.hall, &added, &difference.removed, handover.as_ref()).await?;
    }
    add_to_stock(tx, coming, &added).await?;
    Ok(handover)
}

/// For a date that is postponed after it was over, since when its stock has not followed the plan. It is locked, and
/// so is its hall.
pub(crate) async fn catch_up_with_plan(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    if !performance.is_over() {
        return Ok(());
    }
    let gone = sqlx::query!(
        r#"delete from stock using seat where performance_id = $1 and seat.id = seat_id and removed_at is not null
           returning zone, row_label, number, state in ('booked', 'allocated') as "is_sold!""#,
        performance.id.0,
    );
    let sold = gone.fetch_all(&mut *tx).await?.into_iter().filter(|seat| seat.is_sold);
    let places = some_of(sold.map(|seat| Place::new(seat.zone, seat.row_label, seat.number)));
    if !places.is_empty() {
        return Err(Refusal::SeatsSold.because(msg!("sold-seats-have-gone", places)));
    }
    let seats =
        sqlx::query_scalar!("select id from seat where hall_id = $1 and removed_at is null", performance.hall.id.0);
    let seats = seats.fetch_all(&mut *tx).await?;
    add_to_stock(tx, &[performance.id], &seats).await
}

/// Those that are missing. A seat that was removed and is put back is in its run's blocks again.
async fn add_to_stock(tx: &mut PgConnection, coming: &[PerformanceId], added: &[SeatId]) -> Result<()> {
    sqlx::query!(
        "insert into stock (performance_id, seat_id, state, block_name, covered_blocks)
         select id, seat, case when names is null then 'free' else 'blocked' end::stock_state, names[1], names[2:]
         from performance, unnest($2::bigint[]) as seat,
              lateral (select array_agg(name order by name) as names from run_block
                       where (show_id, hall_id, seat_id) = (performance.show_id, performance.hall_id, seat)) as run
         where id = any($1)
         on conflict do nothing",
        coming as _,
        added as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// A new seat joins each production in the hall's category, and a new place in its area's. The others keep their own.
async fn follow_in_productions(
    tx: &mut PgConnection,
    hall: HallId,
    added: &[SeatId],
    removed: &[SeatId],
    handover: Option<&Handover>,
) -> Result<()> {
    sqlx::query!(
        "with painted as materialized (
             select distinct production_id, zone as area, production_seat.category as paint
             from seat join production_seat on seat_id = seat.id
             where hall_id = $1 and row_label = '' and removed_at is null
               and seat.id not in (select unnest($2::bigint[])))
         insert into production_seat
         select production.id, seat.id, coalesce(paint, category) from production join seat using (hall_id)
         left join painted on (production_id, area) = (production.id, zone) and row_label = ''
         where hall_id = $1 and seat.id = any($2)
         on conflict (production_id, seat_id) do update set category = excluded.category",
        hall.0,
        added as _,
    )
    .execute(&mut *tx)
    .await?;
    if let Some(handover) = handover {
        handover.carry_categories(tx).await?;
    }
    sqlx::query!(
        "update production set categories = (
             select jsonb_agg(listed order by place) from (
                 select distinct on (listed ->> 'name') listed, place
                 from jsonb_array_elements(production.categories || hall.categories) with ordinality as each (listed, place)
                 where exists (select from production_seat
                               where production_id = production.id and category = listed ->> 'name' and seat_id <> all($2)
                                 and (select removed_at is null from seat where id = seat_id))
                 order by listed ->> 'name', place) as used)
         from hall where hall.id = $1 and hall_id = $1",
        hall.0,
        removed as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The performances are locked, and no live ticket is on these seats.
pub(crate) async fn remove(tx: &mut PgConnection, seats: &[SeatId], coming: &[PerformanceId]) -> Result<()> {
    sqlx::query!(
        "with gone as (delete from stock where performance_id = any($1) and seat_id = any($2))
         update seat set removed_at = now() where id = any($2)",
        coming as _,
        seats as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}
