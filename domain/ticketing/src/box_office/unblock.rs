//! Putting blocked seats back on sale, the waiting list first.

use base::{
    Result,
    actor::{Actor, Role},
    ids::SeatId,
};
use sqlx::PgPool;

use crate::{
    stock::{blocks, blocks::Dates},
    waiting_list,
};

/// Returns how many seats left the block, on any of the dates. Those that are in another block too stay blocked.
pub async fn unblock(db: &PgPool, actor: Actor, dates: Dates, seats: &[SeatId], name: &str) -> Result<usize> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let (count, performances) = blocks::release(&mut tx, actor, dates, seats, name).await?;
    for performance in performances {
        waiting_list::offer(&mut tx, &performance).await?;
    }
    tx.commit().await?;
    Ok(count)
}
