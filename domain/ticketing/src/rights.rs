//! A role for the show that a record belongs to. Where the show is at hand, `Actor::require_for` is enough.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId},
};
use sqlx::PgExecutor;

pub async fn for_performance(db: impl PgExecutor<'_>, actor: Actor, role: Role, id: PerformanceId) -> Result<()> {
    if actor.require_for_some(role)?.only().is_none() {
        return Ok(());
    }
    let show = sqlx::query_scalar!("select show_id from performance where id = $1", id.0);
    actor.require_for(role, show.fetch_optional(db).await?.ok_or_else(PerformanceId::not_found)?)
}

pub async fn for_booking(db: impl PgExecutor<'_>, actor: Actor, role: Role, id: BookingId) -> Result<()> {
    if actor.require_for_some(role)?.only().is_none() {
        return Ok(());
    }
    let show = sqlx::query_scalar!(
        "select show_id from booking join performance on performance.id = performance_id where booking.id = $1",
        id.0,
    );
    actor.require_for(role, show.fetch_optional(db).await?.ok_or_else(BookingId::not_found)?)
}
