//! Scheduling and publishing. A performance gets its short link in the transaction that makes it public.

use sqlx::PgPool;

use super::channels;
use crate::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    inventory::{NewPerformance, Performance, Status, run, schedule},
    links::Mint,
    waiting_list,
};

pub async fn schedule(db: &PgPool, mint: &Mint, actor: Actor, new: &NewPerformance) -> Result<Performance> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let performance = schedule::insert(&mut tx, actor, new).await?;
    channels::open_poster(&mut tx, mint, &performance).await?;
    tx.commit().await?;
    Ok(performance)
}

/// All or none. Each performance gets the blocked seats of `copy_of`.
pub async fn schedule_run(
    db: &PgPool,
    mint: &Mint,
    actor: Actor,
    dates: &[NewPerformance],
    copy_of: Option<PerformanceId>,
) -> Result<Vec<Performance>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let performances = run::insert(&mut tx, actor, dates, copy_of).await?;
    for performance in &performances {
        channels::open_poster(&mut tx, mint, performance).await?;
    }
    tx.commit().await?;
    Ok(performances)
}

/// Publishes, pauses or withdraws to draft.
pub async fn set_status(db: &PgPool, mint: &Mint, actor: Actor, id: PerformanceId, status: Status) -> Result<()> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let performance = schedule::change_status(&mut tx, actor, id, status).await?;
    channels::open_poster(&mut tx, mint, &performance).await?;
    // Seats that came free during a pause.
    waiting_list::offer(&mut tx, &performance).await?;
    Ok(tx.commit().await?)
}
