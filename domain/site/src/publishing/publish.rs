//! Scheduling and publishing. A performance gets its short link as soon as it is public.

use base::{
    Error, Result,
    actor::{Actor, Role},
    boxed, creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::PerformanceId,
};
use links::Links;
use sqlx::{PgConnection, PgPool};
use ticketing::{
    box_office::pause,
    presales::of_date::{self, DateCode},
    programme::{Performance, Status, performance},
    rights, scheduling,
    scheduling::{NewPerformance, run},
    waiting_list,
};

use crate::channels;

pub async fn schedule(db: &PgPool, links: &Links, actor: Actor, new: &NewPerformance) -> Result<Performance> {
    Ok(schedule_once(db, links, actor, None, new, &[]).await?.record)
}

#[boxed]
pub async fn schedule_once(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    new: &NewPerformance,
    presales: &[DateCode],
) -> Result<Created<Performance>> {
    actor.require_for(Role::Operator, new.show)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("performance", new, presales)).await?;
    let id = PerformanceId(claim.record);
    if claim.replayed {
        return Ok(claim.with(performance::load(&mut *tx, id).await?));
    }
    let mut performance = scheduling::insert(&mut tx, actor, id, new, None).await?;
    if !presales.is_empty() {
        of_date::replace(&mut tx, actor, &performance, presales).await?;
        performance = performance::load(&mut *tx, id).await?;
    }
    channels::open_poster(&mut tx, &performance).await?;
    tx.commit().await?;
    channels::make_links_if_possible(db, links).await;
    Ok(claim.with(performance))
}

/// All or none. Each performance gets the blocked seats of `copy_of`.
pub async fn schedule_run(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    dates: &[NewPerformance],
    copy_of: Option<PerformanceId>,
) -> Result<Vec<Performance>> {
    actor.require_for_some(Role::Operator)?;
    dates.iter().try_for_each(|date| actor.require_for(Role::Operator, date.show))?;
    if let Some(model) = copy_of {
        rights::for_performance(db, actor, Role::Operator, model).await?;
    }
    let mut tx = db.begin().await?;
    let performances = run::insert(&mut tx, actor, dates, copy_of).await?;
    for performance in &performances {
        channels::open_poster(&mut tx, performance).await?;
    }
    tx.commit().await?;
    channels::make_links_if_possible(db, links).await;
    Ok(performances)
}

/// Publishes, pauses or withdraws to draft, and says whether the status was another. `seen` is the one that staff went by.
pub async fn set_status(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    id: PerformanceId,
    seen: Option<Status>,
    status: Status,
) -> Result<bool> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let mut tx = db.begin().await?;
    let old = performance::lock_exclusive(&mut tx, id).await?;
    Error::unless_current(seen.filter(|_| old.status != status), old.status)?;
    let is_changed = old.status != status;
    let new = change_status(&mut tx, actor, old, status).await?;
    // Seats that came free during a pause.
    waiting_list::offer(&mut tx, &new).await?;
    tx.commit().await?;
    channels::make_links_if_possible(db, links).await;
    Ok(is_changed)
}

/// A pause stops the clock of every hold and offer.
pub(super) async fn change_status(
    tx: &mut PgConnection,
    actor: Actor,
    old: Performance,
    status: Status,
) -> Result<Performance> {
    if old.status == Status::Paused && status != Status::Paused {
        pause::start_clocks(tx, &old).await?;
    } else if old.status != Status::Paused && status == Status::Paused {
        pause::stop_clocks(tx, &old).await?;
    }
    let new = scheduling::change_status(tx, actor, old, status).await?;
    channels::open_poster(tx, &new).await?;
    Ok(new)
}
