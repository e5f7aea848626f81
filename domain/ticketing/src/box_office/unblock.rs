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

/// Seats that are in another block too stay blocked.
pub async fn unblock(db: &PgPool, actor: Actor, dates: Dates, seats: &[SeatId], name: &str) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    for performance in blocks::release(&mut tx, actor, dates, seats, name).await? {
        waiting_list::offer(&mut tx, &performance).await?;
    }
    Ok(tx.commit().await?)
}
