//! Giving seats other numbers. A seat's id goes with its zone, row and number, so that past tickets keep the name that
//! they were sold under. What staff have set on a seat goes with the chair, and is carried to its new id.

use std::collections::HashSet;

use base::{
    Error, Result,
    error::Refusal,
    ids::{HallId, PerformanceId, SeatId},
    messages::some_of,
    msg,
};
use sqlx::PgConnection;

use crate::halls::{Difference, Layout, Renumbered};

/// Tickets, and outside sellers' lists, name a seat by its number. So that must go on meaning the same chair.
pub(super) async fn require_none_taken(
    tx: &mut PgConnection,
    old: &Layout,
    renumbered: &Renumbered,
    coming: &[PerformanceId],
) -> Result<()> {
    if renumbered.is_empty() {
        return Ok(());
    }
    let claimed: HashSet<_> = renumbered.values().collect();
    let affected = old.seats().filter(|(id, seat)| renumbered.contains_key(id) || claimed.contains(&seat.place));
    let taken = sqlx::query_scalar!(
        "select distinct seat_id from stock
         where performance_id = any($1) and seat_id = any($2)
           and (state in ('booked', 'allocated') or held_until > statement_timestamp())
         order by seat_id",
        coming as _,
        affected.map(|(id, _)| id).collect::<Vec<_>>() as _,
    );
    let places = some_of(taken.fetch_all(tx).await?.into_iter().filter_map(|id| Some(&old.seat(id)?.place)));
    if places.is_empty() { Ok(()) } else { Err(Refusal::SeatsSold.because(msg!("taken-seats-keep-numbers", places))) }
}

/// Each target takes over from its source. One without a source is a new seat, under a number that was vacated.
pub(super) struct Handover {
    hall: HallId,
    sources: Vec<Option<i64>>,
    targets: Vec<i64>,
}

impl Handover {
    /// Once the new plan's seats are written. None if no seat is renumbered.
    pub async fn of(tx: &mut PgConnection, hall: HallId, difference: &Difference) -> Result<Option<Self>> {
        let Difference { renumbered, removed, .. } = difference;
        if renumbered.is_empty() {
            return Ok(None);
        }
        let pairs = sqlx::query!(
            r#"with carried as (
                   select source, seat.id as target
                   from unnest($2::bigint[], $3::text[], $4::text[], $5::text[])
                       as new (source, zone, row_label, number)
                   join seat using (zone, row_label, number) where hall_id = $1)
               select source as "source?: i64", target as "target!: i64" from carried
               union all
               select null, vacated
               from (select unnest($2::bigint[]) except select unnest($6::bigint[]) except select target from carried)
                   as left_over (vacated)"#,
            hall.0,
            renumbered.keys().copied().collect::<Vec<SeatId>>() as _,
            renumbered.values().map(|place| place.zone.as_str()).collect::<Vec<_>>() as _,
            renumbered.values().map(|place| place.row.as_str()).collect::<Vec<_>>() as _,
            renumbered.values().map(|place| place.number.as_str()).collect::<Vec<_>>() as _,
            removed as _,
        );
        let (sources, targets) = pairs.fetch_all(tx).await?.into_iter().map(|pair| (pair.source, pair.target)).unzip();
        Ok(Some(Self { hall, sources, targets }))
    }

    /// Each production's own.
    pub async fn carry_categories(&self, tx: &mut PgConnection) -> Result<()> {
        sqlx::query!(
            "insert into production_seat
             select production.id, target, coalesce(was.category, seat.category)
             from production cross join unnest($2::bigint[], $3::bigint[]) as carried (source, target)
             join seat on seat.id = target
             left join production_seat as was on (was.production_id, was.seat_id) = (production.id, source)
             where production.hall_id = $1
             on conflict (production_id, seat_id) do update set category = excluded.category",
            self.hall.0,
            &self.sources as _,
            &self.targets,
        )
        .execute(tx)
        .await?;
        Ok(())
    }

    /// The performances are locked, and none of these seats is taken.
    pub async fn carry_blocks(&self, tx: &mut PgConnection, coming: &[PerformanceId]) -> Result<()> {
        sqlx::query!(
            "update stock
             set state = coalesce(was.state, 'free'), block_name = was.block_name, covered_blocks = was.covered_blocks
             from unnest($1::uuid[]) as coming (id)
             cross join unnest($2::bigint[], $3::bigint[]) as carried (source, target)
             left join stock as was on (was.performance_id, was.seat_id) = (coming.id, source)
             where (stock.performance_id, stock.seat_id) = (coming.id, target)
               and 'blocked' in (stock.state, was.state)",
            coming as _,
            &self.sources as _,
            &self.targets,
        )
        .execute(&mut *tx)
        .await?;
        // The sort makes the insert wait for the last deletion, which two seats that swap numbers need.
        sqlx::query!(
            "with gone as (delete from run_block where hall_id = $1 and seat_id = any($2::bigint[] || $3::bigint[])
                           returning *)
             insert into run_block (show_id, hall_id, seat_id, name)
             select show_id, hall_id, target, name
             from gone join unnest($2::bigint[], $3::bigint[]) as carried (source, target) on source = seat_id
             order by target, name",
            self.hall.0,
            &self.sources as _,
            &self.targets,
        )
        .execute(tx)
        .await?;
        Ok(())
    }
}

/// A drawing from before a renumbering would undo it without taking the seats' blocks and categories along.
pub(super) async fn require_none_since(db: &mut PgConnection, hall: HallId, drawn_from: Option<i32>) -> Result<()> {
    let Some(drawn_from) = drawn_from else { return Ok(()) };
    let last = sqlx::query_scalar!("select renumbered_in from hall where id = $1", hall.0).fetch_one(db).await?;
    if last > drawn_from { Err(Error::invalid("plan", msg!("editor-renumbered-meanwhile"))) } else { Ok(()) }
}
