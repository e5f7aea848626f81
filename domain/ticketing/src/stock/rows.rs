//! Stock is one row per performance and seat. Whoever changes rows locks them here first, in order
//! of seat id, so that nothing deadlocks.

use base::{
    Error, Result,
    ids::{AccountId, PerformanceId, SeatId},
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;

use super::SeatStatus;
use crate::halls::{Mark, Place, Point, Seat};

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(type_name = "stock_state", rename_all = "snake_case")]
pub(crate) enum State {
    Free,
    Booked,
    Blocked,
    Allocated,
}

#[derive(Clone, Debug)]
pub(crate) struct LockedSeat {
    pub id: SeatId,
    pub seat: Seat,
    pub ordinal: i32,
    pub status: SeatStatus,
    /// Each block that it is in, the one that shows first. A sold or allocated seat goes back to them.
    pub blocks: Vec<String>,
}

/// Who is after seats, as far as that decides which are open to them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Taker<'a> {
    pub customer: Option<AccountId>,
    /// The one that their presale code opens.
    pub block: Option<&'a str>,
}

impl From<Option<AccountId>> for Taker<'_> {
    fn from(customer: Option<AccountId>) -> Self {
        Self { customer, block: None }
    }
}

impl LockedSeat {
    /// And in no other, which would still keep it off sale.
    pub fn is_in(&self, block: Option<&str>) -> bool {
        block.is_some_and(|block| self.blocks == [block])
    }

    pub fn is_open_to(&self, taker: Taker) -> bool {
        match self.status {
            SeatStatus::Blocked => self.is_in(taker.block),
            status => status.is_open_to(taker.customer) && (self.blocks.is_empty() || self.is_in(taker.block)),
        }
    }

    /// No customer and no outside seller has it.
    pub fn is_unclaimed(&self) -> bool {
        matches!(self.status, SeatStatus::Free | SeatStatus::Blocked)
    }
}

struct Row {
    seat_id: SeatId,
    state: State,
    holder: Option<AccountId>,
    block_name: Option<String>,
    covered_blocks: Option<Vec<String>>,
    zone: String,
    row_label: String,
    number: String,
    category: String,
    mark: Option<Mark>,
    x: f64,
    y: f64,
    ordinal: i32,
}

impl From<Row> for LockedSeat {
    fn from(row: Row) -> Self {
        Self {
            id: row.seat_id,
            seat: Seat {
                place: Place::new(row.zone, row.row_label, row.number),
                category: row.category,
                mark: row.mark,
                at: Point { x: row.x, y: row.y },
            },
            ordinal: row.ordinal,
            blocks: row.block_name.into_iter().chain(row.covered_blocks.into_iter().flatten()).collect(),
            status: SeatStatus::of(row.state, row.holder),
        }
    }
}

/// Locks all of `seats`, or refuses if one is not in the performance's hall.
pub(crate) async fn lock(
    tx: &mut PgConnection,
    performance: PerformanceId,
    seats: &[SeatId],
) -> Result<Vec<LockedSeat>> {
    if seats.is_empty() {
        return Ok(Vec::new());
    }
    let rows = sqlx::query_as!(
        Row,
        r#"select seat_id, state, holder((select has_waiting_party($1)), held_by, held_until) as "holder: AccountId",
                block_name, covered_blocks, zone, row_label, number, mark, x, y, ordinal,
                (select category from production_seat as painted
                 where production_id = (select production_id from performance where id = $1) and painted.seat_id = seat.id)
                    as "category!"
         from stock join seat on seat.id = seat_id
         where performance_id = $1 and seat_id = any($2)
         order by seat_id for no key update of stock"#,
        performance.0,
        seats as _,
    )
    .fetch_all(tx)
    .await?;
    let is_stranger = |id: &&SeatId| rows.binary_search_by_key(*id, |row| row.seat_id).is_err();
    if let Some(stranger) = seats.iter().find(is_stranger) {
        return Err(Error::invalid("seat_ids", msg!("seat-not-in-hall", id = stranger.to_string())));
    }
    Ok(rows.into_iter().map(LockedSeat::from).collect())
}

/// Locks those of `seats` that nobody else has locked. It never waits, so it may come in any order.
pub(crate) async fn try_lock(
    tx: &mut PgConnection,
    performance: PerformanceId,
    seats: &[SeatId],
) -> Result<Vec<LockedSeat>> {
    let rows = sqlx::query_as!(
        Row,
        r#"select seat_id, state, holder((select has_waiting_party($1)), held_by, held_until) as "holder: AccountId",
                block_name, covered_blocks, zone, row_label, number, mark, x, y, ordinal,
                (select category from production_seat as painted
                 where production_id = (select production_id from performance where id = $1) and painted.seat_id = seat.id)
                    as "category!"
         from stock join seat on seat.id = seat_id
         where performance_id = $1 and seat_id = any($2)
         order by seat_id for no key update of stock skip locked"#,
        performance.0,
        seats as _,
    );
    Ok(rows.fetch_all(tx).await?.into_iter().map(LockedSeat::from).collect())
}

/// Refuses, naming every seat for which `is_available` does not hold.
pub(crate) fn require(seats: &[LockedSeat], is_available: impl Fn(&LockedSeat) -> bool) -> Result<()> {
    let lost: Vec<_> =
        seats.iter().filter(|seat| !is_available(seat)).map(|locked| (locked.id, &locked.seat.place)).collect();
    if lost.is_empty() {
        return Ok(());
    }
    Err(taken(&lost))
}

pub(crate) fn taken(lost: &[(SeatId, &Place)]) -> Error {
    Error::SeatsTaken {
        seats: lost.iter().map(|&(seat, _)| seat).collect(),
        message: msg!("already-taken", places = Place::some(lost.iter().map(|&(_, place)| place))),
    }
}

/// Holds free seats that this transaction has locked.
pub(crate) async fn hold(
    tx: &mut PgConnection,
    performance: PerformanceId,
    seats: &[SeatId],
    by: AccountId,
    until: DateTime<Utc>,
) -> Result<()> {
    sqlx::query!(
        "update stock set held_by = $3, held_until = $4 where performance_id = $1 and seat_id = any($2)",
        performance.0,
        seats as _,
        by.0,
        until,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Marks locked seats as sold. Their blocks wait underneath.
pub(crate) async fn sell(tx: &mut PgConnection, performance: PerformanceId, seats: &[SeatId]) -> Result<()> {
    cover(tx, performance, seats, State::Booked).await
}

/// The same for seats that go to an outside seller.
pub(crate) async fn allocate(tx: &mut PgConnection, performance: PerformanceId, seats: &[SeatId]) -> Result<()> {
    cover(tx, performance, seats, State::Allocated).await
}

async fn cover(tx: &mut PgConnection, performance: PerformanceId, seats: &[SeatId], state: State) -> Result<()> {
    sqlx::query!(
        "update stock
         set state = $3, held_by = null, held_until = null, block_name = null,
             covered_blocks = case when state = 'blocked' then block_name || covered_blocks else covered_blocks end
         where performance_id = $1 and seat_id = any($2)",
        performance.0,
        seats as _,
        state as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Sends sold or allocated seats, which are locked, back to where they came from: their block, or the public.
pub(crate) async fn give_back(tx: &mut PgConnection, performance: PerformanceId, seats: &[SeatId]) -> Result<()> {
    sqlx::query!(
        "update stock
         set state = case when covered_blocks[1] is null then 'free' else 'blocked' end::stock_state,
             block_name = covered_blocks[1], covered_blocks = covered_blocks[2:]
         where performance_id = $1 and seat_id = any($2)",
        performance.0,
        seats as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}
