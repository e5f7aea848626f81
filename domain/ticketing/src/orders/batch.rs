//! Many customers' orders in one transaction.
//!
//! A batch only tries its locks, so it cannot deadlock and no order in it holds up another. An order
//! whose locks are not to be had at once is passed over, and goes alone. The one wait is in
//! `issue.sql`, for an account that is being closed.

use std::collections::{HashMap, HashSet};

use base::{Result, ids::PerformanceId};
use sqlx::{Connection, PgConnection};

pub use super::confirm::Outcome;
use super::{Placed, confirm::confirm, keys, reserve::Locking};
use crate::programme::performance;

/// The outcomes, in order. Each performance has a transaction of its own. `before_writing` is called
/// when all that is left of one is to write it.
pub async fn book_all(
    connection: &mut PgConnection,
    orders: &[Placed],
    mut before_writing: impl FnMut(),
) -> Vec<Outcome> {
    let (mut by_performance, mut keys) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    for (index, placed) in orders.iter().enumerate() {
        let is_a_twin = !keys.insert((placed.seller, placed.order.key.as_str()));
        if !is_a_twin {
            by_performance.entry(placed.order.performance).or_default().push((index, placed));
        }
    }
    let mut outcomes: Vec<_> = orders.iter().map(|_| None).collect();
    for (performance, entries) in by_performance {
        match in_transaction(connection, performance, entries, &mut before_writing).await {
            Ok(settled) => settled.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome),
            Err(error) => tracing::warn!(
                cause = std::error::Error::source(&error).map(ToString::to_string),
                "a batch failed, so its orders go one by one"
            ),
        }
    }
    outcomes
}

/// Each with its place in the batch.
type Numbered<T> = Vec<(usize, T)>;

async fn in_transaction(
    connection: &mut PgConnection,
    id: PerformanceId,
    entries: Numbered<&Placed>,
    before_writing: impl FnOnce(),
) -> Result<Numbered<Outcome>> {
    let mut tx = connection.begin().await?;
    let settled = settle(&mut tx, id, entries, before_writing).await;
    // Dropping it would leave its locks until the connection is next used.
    match &settled {
        Ok(settled) if settled.iter().any(|(_, outcome)| matches!(outcome, Some(Ok(_)))) => tx.commit().await?,
        _ => tx.rollback().await?,
    }
    settled
}

async fn settle(
    tx: &mut PgConnection,
    id: PerformanceId,
    entries: Numbered<&Placed>,
    before_writing: impl FnOnce(),
) -> Result<Numbered<Outcome>> {
    let is_locked = keys::try_lock_all(tx, id, &Vec::from_iter(entries.iter().map(|&(_, placed)| placed))).await?;
    let (places, orders): (Vec<_>, Vec<_>) =
        entries.into_iter().zip(is_locked).filter_map(|(entry, is_locked)| is_locked.then_some(entry)).unzip();
    if orders.is_empty() {
        return Ok(Vec::new());
    }
    let performance = performance::load(&mut *tx, id).await?;
    let outcomes = confirm(tx, &performance, &orders, Locking::Skip, before_writing).await?;

    let refused = orders.iter().zip(&outcomes).filter(|(_, outcome)| matches!(outcome, Some(Err(_))));
    let refused: Vec<_> = refused.map(|(&placed, _)| placed).collect();
    if !refused.is_empty() && keys::try_lock_all(tx, id, &refused).await?.contains(&false) {
        return Ok(Vec::new());
    }
    Ok(places.into_iter().zip(outcomes).collect())
}
