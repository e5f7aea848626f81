//! Who has tickets for a performance.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId},
    paging,
    paging::Page,
};
use sqlx::{PgConnection, PgPool};

pub use crate::announcements::Audience;
use crate::{
    orders::{Booking, record},
    rights,
};

pub async fn count(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Audience> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    Audience::of_dates(db, &[id]).await
}

/// Those without an address come first. The cursor is a count of rows to skip.
pub async fn list(db: &PgPool, actor: Actor, id: PerformanceId, skip: u32) -> Result<Page<Booking, u32>> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select id from booking
         where performance_id = $1 and status in ('awaiting_payment', 'confirmed')
         order by email is not null, id offset $2 limit $3",
        id.0,
        i64::from(skip),
        paging::FETCH,
    )
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::after(skip, record::load_many(&mut connection, &ids).await?))
}

/// The live bookings of each address.
pub async fn by_address(tx: &mut PgConnection, id: PerformanceId) -> Result<Vec<Vec<BookingId>>> {
    Ok(sqlx::query_scalar!(
        r#"select array_agg(id order by id) as "bookings!: Vec<BookingId>" from booking
           where performance_id = $1 and email is not null and status in ('awaiting_payment', 'confirmed')
           group by email"#,
        id.0,
    )
    .fetch_all(tx)
    .await?)
}
