//! Who has tickets for a performance. There may be tens of thousands, so they are counted in SQL.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId},
    paging,
    paging::Page,
};
use sqlx::{PgConnection, PgPool};

use crate::orders::{Booking, record};

#[derive(Clone, Copy, Debug)]
pub struct Audience {
    pub bookings: i64,
    /// How many different addresses they have.
    pub addresses: i64,
    /// The bookings that no mail can reach.
    pub without_address: i64,
}

pub async fn count(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Audience> {
    actor.require(Role::Operator)?;
    let audience = sqlx::query_as!(
        Audience,
        r#"select count(*) as "bookings!", count(distinct email) as "addresses!", count(*) - count(email) as "without_address!"
           from booking
           where performance_id = $1 and status in ('awaiting_payment', 'confirmed')"#,
        id.0,
    );
    Ok(audience.fetch_one(db).await?)
}

/// Those without an address come first. The cursor is a count of rows to skip.
pub async fn list(db: &PgPool, actor: Actor, id: PerformanceId, skip: u32) -> Result<Page<Booking, u32>> {
    actor.require(Role::Operator)?;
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
