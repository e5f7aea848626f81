//! Allocations follow a house that is transferred to another date.

use base::{
    Result,
    actor::Actor,
    audit::{Action, Field},
};
use sqlx::PgConnection;

use super::{Outside, record};
use crate::{programme::Performance, stock, stock::LockedSeat};

/// Moves each open allocation whose seats are all free or blocked on `to`, at the prices that it has, and leaves the
/// others. Both dates are locked exclusively, which keeps everyone else from their allocations and their seats.
pub async fn transfer(tx: &mut PgConnection, actor: Actor, from: &Performance, to: &Performance) -> Result<()> {
    if from.currency != to.currency {
        return Ok(());
    }
    for Outside { id, seller, seats } in record::seats_outside(&mut *tx, from.id).await? {
        // This leaves out a seat that the other date does not have.
        let there = stock::try_lock(tx, to.id, &seats).await?;
        if there.len() < seats.len() || !there.iter().all(LockedSeat::is_unclaimed) {
            continue;
        }
        stock::give_back(tx, from.id, &seats).await?;
        stock::allocate(tx, to.id, &seats).await?;
        sqlx::query!("update allocation set performance_id = $2 where id = $1", id.0, to.id.0)
            .execute(&mut *tx)
            .await?;
        let entry = record::entry(Action::MovedAllocation, to, &seller).change(Field::Performance, from, to);
        entry.record(tx, actor).await?;
    }
    Ok(())
}
