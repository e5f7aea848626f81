//! Putting blocked seats back on sale, the waiting list first.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{PerformanceId, SeatId},
};
use sqlx::PgPool;

use crate::{
    programme::performance,
    rights,
    stock::{blocks, blocks::Dates, release_time},
    waiting_list,
};

/// Returns how many seats left the block, on any of the dates. Those that are in another block too stay blocked.
pub async fn unblock(db: &PgPool, actor: Actor, dates: Dates, seats: &[SeatId], name: &str) -> Result<usize> {
    rights::for_performance(db, actor, Role::Operator, dates.named()).await?;
    let mut tx = db.begin().await?;
    let (count, performances) = blocks::release(&mut tx, actor, dates, seats, name).await?;
    for performance in performances {
        waiting_list::offer(&mut tx, &performance).await?;
    }
    tx.commit().await?;
    Ok(count)
}

/// Releases a block of each date that has one whose time has come. The worker calls this every moment. Returns those dates.
pub async fn release_due_blocks(db: &PgPool) -> Result<Vec<PerformanceId>> {
    let mut changed = Vec::new();
    for id in release_time::due(db).await? {
        let mut tx = db.begin().await?;
        let performance = performance::lock_shared(&mut tx, id).await?;
        if let Some(name) = release_time::take_due(&mut tx, &performance).await? {
            blocks::release_by_itself(&mut tx, &performance, &name).await?;
            waiting_list::offer(&mut tx, &performance).await?;
            changed.push(id);
        }
        tx.commit().await?;
    }
    Ok(changed)
}
