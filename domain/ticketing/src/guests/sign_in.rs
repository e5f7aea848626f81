//! A guest who signs in keeps the seats that they were holding.

use base::{Result, actor::Actor, boxed, ids::PerformanceId};
use sqlx::PgPool;

use crate::{
    orders::{hold, quota},
    programme::performance,
    stock, waiting_list,
};

/// Each takes the place of any that the account had. Returns their performances.
#[boxed]
pub async fn hand_over_holds(db: &PgPool, guest: Actor, account: Actor) -> Result<Vec<PerformanceId>> {
    let dates = Vec::from_iter(hold::running(db, guest).await?.iter().map(|performance| performance.id));
    for &id in &dates {
        hand_over(db, guest, account, id).await?;
    }
    Ok(dates)
}

/// A hold that is over the account's limit comes as one that has run out. So the choice is kept, and ordering it says
/// what is wrong.
async fn hand_over(db: &PgPool, guest: Actor, account: Actor, id: PerformanceId) -> Result<()> {
    let mut tx = db.begin().await?;
    let performance = performance::lock_shared(&mut tx, id).await?;
    let (chosen, own) = (quota::lock(&mut tx, id, guest.id).await?.marked, quota::lock(&mut tx, id, account.id).await?);
    if chosen.is_empty() {
        return Ok(());
    }
    stock::lock(&mut tx, id, &[&chosen[..], &own.marked[..]].concat()).await?;
    hold::release(&mut tx, id, account.id).await?;
    sqlx::query!("delete from hold where performance_id = $1 and customer_id = $2", id.0, account.id.0)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "with seats as (update stock set held_by = $3, held_until = case when $4 then held_until else now() end
                        where performance_id = $1 and held_by = $2)
         update hold
         set customer_id = $3, expires_at = case when $4 then expires_at else now() end,
             time_left = case when $4 then time_left end
         where performance_id = $1 and customer_id = $2",
        id.0,
        guest.id.0,
        account.id.0,
        own.require_room_for(&performance, chosen.len()).is_ok(),
    )
    .execute(&mut *tx)
    .await?;
    waiting_list::offer(&mut tx, &performance).await?;
    Ok(tx.commit().await?)
}
