//! Keeping seats off sale under a name, such as "house" or "camera". A seat can be in several blocks,
//! and is on sale again only when it has been released from each.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::{PerformanceId, SeatId},
    messages::{ToValue, some_of},
    msg, text,
};
use sqlx::{PgConnection, PgPool};

pub use super::block_dates::Dates;
use super::{
    LockedSeat,
    block_dates::{lock, seats_in},
    release_time,
    release_time::ReleaseTime,
};
use crate::{halls::Place, programme::Performance, rights, stock};

/// For a block that is given no name.
pub const USUAL_NAME: &str = "house";

const MAX_BLOCKS_PER_SEAT: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    /// How many joined the block, on any of the dates.
    pub seats: usize,
    pub has_new_time: bool,
}

/// All or none: a seat that is held, booked or allocated on any of the dates refuses the lot. Returns how many seats
/// joined the block.
pub async fn block(db: &PgPool, actor: Actor, dates: Dates, seats: &[SeatId], name: &str) -> Result<usize> {
    Ok(block_until(db, actor, dates, seats, name, None).await?.seats)
}

/// `time` is for the whole block, not only these seats. Without it, the block keeps any that it has.
pub async fn block_until(
    db: &PgPool,
    actor: Actor,
    dates: Dates,
    seats: &[SeatId],
    name: &str,
    time: Option<ReleaseTime>,
) -> Result<Blocked> {
    rights::for_performance(db, actor, Role::Operator, dates.named()).await?;
    let name = text::line("name", name, 40)?;
    let mut tx = db.begin().await?;
    require_some(seats)?;
    let (named, performances) = lock(&mut tx, dates).await?;
    let seconds_before = time.map(|time| time.seconds_before(&named)).transpose()?;
    let (mut joined, mut has_new_time) = (BTreeSet::new(), false);
    for performance in performances {
        release_time::forget_if_empty(&mut tx, &performance, &name).await?;
        if time.is_some() {
            has_new_time |= release_time::write(&mut tx, actor, &performance, &name, seconds_before).await?;
        }
        let mut locked = stock::lock(&mut tx, performance.id, seats).await?;
        stock::require(&locked, LockedSeat::is_unclaimed).map_err(|error| match error {
            Error::SeatsTaken { seats, message } => {
                Error::SeatsTaken { seats, message: msg!("on-that-date", time = performance.starts_at, message) }
            }
            error => error,
        })?;
        locked.retain(|seat| !seat.blocks.contains(&name));
        if locked.iter().any(|seat| seat.blocks.len() >= MAX_BLOCKS_PER_SEAT) {
            return Err(Error::invalid("name", msg!("too-many-blocks", most = MAX_BLOCKS_PER_SEAT)));
        }
        let with_it = |blocks: &[String]| [std::slice::from_ref(&name), blocks].concat();
        rewrite(&mut tx, Some(actor), Action::BlockedSeats, &performance, &locked, with_it).await?;
        joined.extend(locked.iter().map(|seat| seat.id));
    }
    if let Dates::RunOf(id) = dates {
        let for_later_dates = sqlx::query_scalar!(
            "insert into run_block select show_id, hall_id, unnest($2::bigint[]), $3 from performance where id = $1
             on conflict do nothing returning seat_id as \"seat: SeatId\"",
            id.0,
            seats as _,
            name,
        );
        joined.extend(for_later_dates.fetch_all(&mut *tx).await?);
        if time.is_some() {
            has_new_time |= release_time::write_for_run(&mut tx, &named, &name, seconds_before).await?;
        }
    }
    tx.commit().await?;
    Ok(Blocked { seats: joined.len(), has_new_time })
}

/// Takes seats out of the block `name`, and returns how many left it, and the performances that had any in it.
pub(crate) async fn release(
    tx: &mut PgConnection,
    actor: Actor,
    dates: Dates,
    seats: &[SeatId],
    name: &str,
) -> Result<(usize, Vec<Performance>)> {
    let name = text::line("name", name, 40)?;
    let (mut left, mut changed, mut others) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
    require_some(seats)?;
    for performance in lock(tx, dates).await?.1 {
        let mut locked = stock::lock(tx, performance.id, seats).await?;
        others.extend(locked.iter().flat_map(|seat| seat.blocks.clone()));
        locked.retain(|seat| seat.blocks.contains(&name));
        rewrite(tx, Some(actor), Action::ReleasedBlock, &performance, &locked, |blocks| without(blocks, &name)).await?;
        left.extend(locked.iter().map(|seat| seat.id));
        changed.extend((!locked.is_empty()).then_some(performance));
    }
    if changed.is_empty() && !others.is_empty() {
        let message = msg!("not-in-that-block", name, others = some_of(others));
        return Err(Error::invalid("name", message));
    }
    if let Dates::RunOf(id) = dates {
        let for_later_dates = sqlx::query_scalar!(
            "delete from run_block
             where (show_id, hall_id) = (select show_id, hall_id from performance where id = $1)
               and seat_id = any($2) and name = $3
             returning seat_id as \"seat: SeatId\"",
            id.0,
            seats as _,
            name,
        );
        left.extend(for_later_dates.fetch_all(&mut *tx).await?);
        sqlx::query!(
            "delete from run_block_release as kept
             where (show_id, hall_id) = (select show_id, hall_id from performance where id = $1)
               and name not in (select name from run_block where (show_id, hall_id) = (kept.show_id, kept.hall_id))",
            id.0,
        )
        .execute(tx)
        .await?;
    }
    Ok((left.len(), changed))
}

/// Takes every seat of a locked performance out of a block whose time has come.
pub(crate) async fn release_by_itself(tx: &mut PgConnection, performance: &Performance, name: &str) -> Result<()> {
    let seats = seats_in(tx, performance.id, name).await?;
    let mut locked = stock::lock(tx, performance.id, &seats).await?;
    locked.retain(|seat| seat.blocks.iter().any(|block| block == name));
    rewrite(tx, None, Action::ReleasedBlockByItself, performance, &locked, |blocks| without(blocks, name)).await
}

/// Gives a new performance the blocks of its run, and those of `copy_of`.
pub(crate) async fn inherit(tx: &mut PgConnection, new: &Performance, copy_of: Option<PerformanceId>) -> Result<()> {
    sqlx::query!(
        "update stock set state = 'blocked', block_name = names[1], covered_blocks = names[2:]
         from (select seat_id, array_agg(name order by name) as names
               from (select seat_id, name from run_block where show_id = $2 and hall_id = $3
                     union
                     select seat_id, unnest(block_name || covered_blocks) from stock where performance_id = $4) as block
               where name is not null group by seat_id) as blocked
         where performance_id = $1 and stock.seat_id = blocked.seat_id",
        new.id.0,
        new.show_id.0,
        new.hall.id.0,
        copy_of.map(|id| id.0),
    )
    .execute(&mut *tx)
    .await?;
    release_time::inherit(tx, new, copy_of).await
}

/// The blocks of each seat that is blocked now.
pub async fn names(db: &PgPool, actor: Actor, performance: PerformanceId) -> Result<HashMap<SeatId, Vec<String>>> {
    rights::for_performance(db, actor, Role::Seller, performance).await?;
    let rows = sqlx::query!(
        r#"select seat_id, block_name || covered_blocks as "names!" from stock where performance_id = $1 and state = 'blocked'"#,
        performance.0,
    )
    .fetch_all(db)
    .await?;
    Ok(rows.into_iter().map(|row| (row.seat_id, row.names)).collect())
}

fn without(blocks: &[String], name: &str) -> Vec<String> {
    blocks.iter().filter(|block| *block != name).cloned().collect()
}

/// Changes the blocks of locked seats. One that is sold, allocated, or held by a presale's customer stays so.
async fn rewrite(
    tx: &mut PgConnection,
    actor: Option<Actor>,
    action: Action,
    performance: &Performance,
    seats: &[LockedSeat],
    change: impl Fn(&[String]) -> Vec<String>,
) -> Result<()> {
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    seats.iter().for_each(|seat| alike.entry(&seat.blocks).or_default().push(seat));
    let words = |blocks: &[String]| {
        if blocks.is_empty() { msg!("in-no-block").to_value() } else { blocks.join(", ").to_value() }
    };
    let mut entry = Entry::new(action, performance.id.0, performance);
    for (before, seats) in alike {
        let after = change(before);
        sqlx::query!(
            "update stock
             set state = case when state in ('booked', 'allocated') then state
                              when $3::text[] = '{}' then 'free' else 'blocked' end,
                 block_name = case when state in ('free', 'blocked') then $3[1] end,
                 covered_blocks = case when state in ('free', 'blocked') then $3[2:] else $3 end,
                 held_by = case when held_until > statement_timestamp() then held_by end,
                 held_until = case when held_until > statement_timestamp() then held_until end
             where performance_id = $1 and seat_id = any($2)",
            performance.id.0,
            seats.iter().map(|seat| seat.id).collect::<Vec<_>>() as _,
            &after,
        )
        .execute(&mut *tx)
        .await?;
        entry = entry.change_of(
            Field::Other,
            Place::some(seats.iter().map(|locked| &locked.seat.place)),
            words(before),
            words(&after),
        );
    }
    entry.record_if_changed(tx, actor).await
}

fn require_some(seats: &[SeatId]) -> Result<()> {
    if seats.is_empty() { Err(Error::invalid("seat_ids", msg!("select-seats-first"))) } else { Ok(()) }
}
