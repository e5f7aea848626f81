//! Stock is one row per performance and seat. Whoever changes rows locks them here first, in order
//! of seat id, so that nothing deadlocks.

use chrono::{DateTime, Utc};
use sqlx::PgConnection;

use super::{Mark, Place, SeatStatus};
use crate::{
    Error, Result,
    ids::{AccountId, PerformanceId, SeatId},
    text,
};

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(type_name = "stock_state", rename_all = "snake_case")]
pub(crate) enum State {
    Free,
    Booked,
    Blocked,
}

#[derive(Clone, Debug)]
pub(crate) struct LockedSeat {
    pub id: SeatId,
    pub place: Place,
    pub category: String,
    pub mark: Option<Mark>,
    pub ordinal: i32,
    pub status: SeatStatus,
    pub block_name: Option<String>,
}

struct Row {
    seat_id: SeatId,
    state: State,
    held_by: Option<AccountId>,
    held: Option<bool>,
    block_name: Option<String>,
    zone: String,
    row_label: String,
    number: String,
    category: String,
    mark: Option<Mark>,
    ordinal: i32,
}

impl From<Row> for LockedSeat {
    fn from(row: Row) -> Self {
        Self {
            id: row.seat_id,
            place: Place { zone: row.zone, row: row.row_label, number: row.number },
            category: row.category,
            mark: row.mark,
            ordinal: row.ordinal,
            block_name: row.block_name,
            status: SeatStatus::of(row.state, row.held_by.filter(|_| row.held == Some(true))),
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
        "select seat_id, state, held_by, held_until > statement_timestamp() as held,
                block_name, zone, row_label, number, category, mark, ordinal
         from stock join seat on seat.id = seat_id
         where performance_id = $1 and seat_id = any($2)
         order by seat_id for no key update of stock",
        performance.0,
        seats as _,
    )
    .fetch_all(tx)
    .await?;
    let is_stranger = |id: &&SeatId| rows.binary_search_by_key(*id, |row| row.seat_id).is_err();
    if let Some(stranger) = seats.iter().find(is_stranger) {
        return Err(Error::invalid("seat_ids", format!("Seat {stranger} is not in this performance's hall.")));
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
        "select seat_id, state, held_by, held_until > statement_timestamp() as held,
                block_name, zone, row_label, number, category, mark, ordinal
         from stock join seat on seat.id = seat_id
         where performance_id = $1 and seat_id = any($2)
         order by seat_id for no key update of stock skip locked",
        performance.0,
        seats as _,
    );
    Ok(rows.fetch_all(tx).await?.into_iter().map(LockedSeat::from).collect())
}

/// Refuses, naming every seat for which `is_available` does not hold.
pub(crate) fn require(seats: &[LockedSeat], is_available: impl Fn(&LockedSeat) -> bool) -> Result<()> {
    let lost: Vec<_> = seats.iter().filter(|seat| !is_available(seat)).collect();
    if lost.is_empty() {
        return Ok(());
    }
    Err(taken(&lost))
}

pub(crate) fn require_open_to(seats: &[LockedSeat], customer: AccountId) -> Result<()> {
    require(seats, |seat| seat.status.is_open_to(Some(customer)))
}

pub(crate) fn taken(lost: &[&LockedSeat]) -> Error {
    Error::SeatsTaken {
        seats: lost.iter().map(|seat| seat.id).collect(),
        message: format!("Already taken: {}.", text::some_of(lost.iter().map(|seat| &seat.place))),
    }
}

pub(crate) enum Becomes<'a> {
    Blocked { name: &'a str },
    Free,
    Held { by: AccountId, until: DateTime<Utc> },
    Booked,
}

/// Changes seats that this transaction has locked.
pub(crate) async fn set(
    tx: &mut PgConnection,
    performance: PerformanceId,
    seats: &[SeatId],
    becomes: Becomes<'_>,
) -> Result<()> {
    let (state, hold, block_name) = match becomes {
        Becomes::Free => (State::Free, None, None),
        Becomes::Held { by, until } => (State::Free, Some((by.0, until)), None),
        Becomes::Booked => (State::Booked, None, None),
        Becomes::Blocked { name } => (State::Blocked, None, Some(name)),
    };
    let (held_by, held_until) = hold.unzip();
    sqlx::query!(
        "update stock set state = $3, held_by = $4, held_until = $5, block_name = $6
         where performance_id = $1 and seat_id = any($2)",
        performance.0,
        seats as _,
        state,
        held_by,
        held_until,
        block_name,
    )
    .execute(tx)
    .await?;
    Ok(())
}
