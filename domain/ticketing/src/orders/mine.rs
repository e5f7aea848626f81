//! A customer's own bookings. They are found through their owner, so nobody else's can be.

use base::{
    Result,
    actor::Actor,
    ids::{BookingId, PerformanceId, SeatId},
    paging,
    paging::Page,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Booking, record};
use crate::programme::performance;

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

/// The next to be used first, and then those that are past or cancelled, the latest first. The cursor is
/// a count of rows to skip.
pub async fn by_date(db: &PgPool, customer: Actor, skip: u32) -> Result<Page<Booking, u32>> {
    by_date_with(db, customer, &[], skip).await
}

/// The same, with `others` that the caller has found them to have a right to.
pub(crate) async fn by_date_with(
    db: &PgPool,
    customer: Actor,
    others: &[BookingId],
    skip: u32,
) -> Result<Page<Booking, u32>> {
    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select booking.id from booking join performance on performance.id = performance_id
         where customer_id = $1 or booking.id = any($5)
         order by case when (is_coming(performance) or ends_at(performance) > now() - $2::interval)
                            and booking.status in ('awaiting_payment', 'confirmed')
                       then starts_at end,
                  starts_at desc, booking.id
         offset $3 limit $4",
        customer.id.0,
        performance::OVER_AFTER as _,
        i64::from(skip),
        paging::FETCH,
        others as _,
    )
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::after(skip, record::load_many(&mut connection, &ids).await?))
}

/// The seat of each live ticket that the customer has for a performance, and its booking.
pub async fn seats_of(db: &PgPool, customer: Actor, performance: PerformanceId) -> Result<Vec<(SeatId, BookingId)>> {
    let rows = sqlx::query!(
        "select seat_id, booking.id from booking join ticket on booking_id = booking.id
         where customer_id = $1 and booking.performance_id = $2 and cancelled_at is null order by seat_id",
        customer.id.0,
        performance.0,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(|row| (row.seat_id, row.id)).collect())
}

/// The customer's latest order for a performance that is still to be paid for.
pub async fn awaiting_payment(db: &PgPool, customer: Actor, performance: PerformanceId) -> Result<Option<BookingId>> {
    let latest = sqlx::query_scalar!(
        "select id from booking where customer_id = $1 and performance_id = $2 and status = 'awaiting_payment'
         order by id desc limit 1",
        customer.id.0,
        performance.0,
    );
    Ok(latest.fetch_optional(db).await?)
}

pub(super) async fn require_own(tx: &mut PgConnection, customer: Actor, id: BookingId) -> Result<()> {
    sqlx::query!("select id from booking where id = $1 and customer_id = $2", id.0, customer.id.0)
        .fetch_optional(tx)
        .await?
        .map(drop)
        .ok_or_else(BookingId::not_found)
}
