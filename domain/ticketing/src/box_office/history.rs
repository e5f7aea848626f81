//! What has happened to a booking.

use base::{
    Result,
    actor::{Actor, Role},
    audit,
    ids::BookingId,
};
use sqlx::PgPool;

use crate::rights;

/// The oldest first.
pub async fn history(db: &PgPool, actor: Actor, id: BookingId) -> Result<Vec<audit::Record>> {
    rights::for_booking(db, actor, Role::Seller, id).await?;
    audit::history(db, id.0).await
}
