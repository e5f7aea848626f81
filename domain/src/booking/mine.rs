//! A customer's own bookings. They are found through their owner, so nobody else's can be.

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Booking, record};
use crate::{
    Result,
    actor::Actor,
    ids::BookingId,
    paging::{self, Page},
};

pub async fn get(db: &PgPool, customer: Actor, id: BookingId) -> Result<Booking> {
    let mut connection = db.acquire().await?;
    require_own(&mut connection, customer, id).await?;
    record::load(&mut connection, id).await
}

/// The newest first.
pub async fn list(db: &PgPool, customer: Actor, after: Option<BookingId>) -> Result<Page<Booking, BookingId>> {
    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select id from booking where customer_id = $1 and id < $2 order by id desc limit $3",
        customer.id.0,
        after.map_or(Uuid::max(), |id| id.0),
        paging::FETCH,
    )
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::cut(record::load_many(&mut connection, &ids).await?, |booking| booking.id))
}

pub(super) async fn require_own(tx: &mut PgConnection, customer: Actor, id: BookingId) -> Result<()> {
    sqlx::query!("select id from booking where id = $1 and customer_id = $2", id.0, customer.id.0)
        .fetch_optional(tx)
        .await?
        .map(drop)
        .ok_or_else(BookingId::not_found)
}
