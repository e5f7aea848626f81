//! Giving a date a new time, or none for now. Its bookings stay with it.

use base::{
    Result,
    actor::{Actor, Role},
    boxed,
    hall_time::GivenTime,
    ids::{AnnouncementId, PerformanceId},
    outbox::Job,
};
use sqlx::PgPool;

use super::{Destination, Grounds, mark_postponed::mark_postponed, plan::Plan};
use crate::{box_office::audience, halls::hall, programme::performance};

/// Without `starts_at`, the new date is to be announced. Each customer is mailed once. None if it was so already.
#[boxed]
pub async fn postpone<'a>(
    db: &'a PgPool,
    actor: Actor,
    id: PerformanceId,
    starts_at: Option<GivenTime>,
    grounds: Grounds<'a>,
) -> Result<Option<AnnouncementId>> {
    let seen = performance::load(db, id).await?;
    actor.require_for(Role::Operator, seen.show_id)?;
    let mut tx = db.begin().await?;
    hall::lock(&mut tx, seen.hall.id).await?;
    performance::lock_all_exclusive(&mut tx, &[id]).await?;
    let destination = starts_at.map_or(Destination::ToBeAnnounced, Destination::Time);
    let Some(plan) = Plan::of(&mut tx, actor, id, destination, grounds).await? else { return Ok(None) };

    let (change, announcement) = mark_postponed(&mut tx, actor, &plan).await?;
    let addresses = audience::by_address(&mut tx, id).await?;
    let jobs = addresses.into_iter().map(|bookings| Job::Rescheduled { bookings, change, is_second: false });
    Job::enqueue_in_bulk(&mut tx, Vec::from_iter(jobs)).await?;
    tx.commit().await?;
    Ok(Some(announcement))
}
