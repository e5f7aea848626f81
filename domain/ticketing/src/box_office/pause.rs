//! Stopping the clocks of holds and offers while a sale is paused. The performance is locked for itself alone.

use base::Result;
use sqlx::PgConnection;

use crate::programme::{Performance, Sale};

/// Each live hold notes what it has left, and then lasts as long as the sale.
pub async fn stop_clocks(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    sqlx::query!(
        "update hold set time_left = expires_at - $2, expires_at = greatest(expires_at, $3)
         where performance_id = $1 and expires_at > $2
           and exists (select from stock where performance_id = $1 and held_by = customer_id)",
        performance.id.0,
        performance.as_of,
        performance.sale_closes_at().utc(),
    )
    .execute(&mut *tx)
    .await?;
    follow_holds(tx, performance).await
}

/// For a paused sale whose close has been moved: the stopped holds last until the new one.
pub async fn follow_close(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    if performance.sale() == Sale::Closed {
        return start_clocks(tx, performance).await;
    }
    sqlx::query!(
        "update hold set expires_at = greatest($2::timestamptz + time_left, $3) where performance_id = $1 and time_left is not null",
        performance.id.0,
        performance.as_of,
        performance.sale_closes_at().utc(),
    )
    .execute(&mut *tx)
    .await?;
    follow_holds(tx, performance).await
}

pub async fn start_clocks(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    sqlx::query!(
        "update hold set expires_at = $2::timestamptz + time_left, started_at = started_at + ($2 - paused_at)
         from performance where id = $1 and performance_id = $1 and time_left is not null",
        performance.id.0,
        performance.as_of,
    )
    .execute(&mut *tx)
    .await?;
    follow_holds(tx, performance).await?;
    sqlx::query!(
        "update hold set time_left = null where performance_id = $1 and time_left is not null",
        performance.id.0
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Gives the seats and the offer of each stopped hold that hold's end.
async fn follow_holds(tx: &mut PgConnection, performance: &Performance) -> Result<()> {
    sqlx::query!(
        "with stopped as (select customer_id, expires_at from hold where performance_id = $1 and time_left is not null),
              offers as (update waiting_party set offered_until = expires_at from stopped
                         where performance_id = $1 and waiting_party.customer_id = stopped.customer_id
                           and offered_until > $2)
         update stock set held_until = expires_at from stopped where performance_id = $1 and held_by = customer_id",
        performance.id.0,
        performance.as_of,
    )
    .execute(tx)
    .await?;
    Ok(())
}
