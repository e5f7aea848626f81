//! How many people an announcement reaches. There may be tens of thousands, so they are counted in SQL.

use base::{
    Result,
    ids::{AnnouncementId, PerformanceId},
};
use sqlx::PgExecutor;

#[derive(Clone, Copy, Debug)]
pub struct Audience {
    pub bookings: i64,
    /// How many different addresses they have.
    pub addresses: i64,
    /// The bookings that no mail can reach.
    pub without_address: i64,
}

/// Those who have seats for `dates` and have not settled. Only they know their buyers. The caller checks the right.
pub async fn outside_sellers(db: impl PgExecutor<'_>, dates: &[PerformanceId]) -> Result<Vec<String>> {
    let sellers = sqlx::query_scalar!(
        "select distinct seller from allocation where performance_id = any($1) and settled_at is null order by 1",
        dates as _,
    );
    Ok(sellers.fetch_all(db).await?)
}

impl Audience {
    pub(crate) async fn of_dates(db: impl PgExecutor<'_>, dates: &[PerformanceId]) -> Result<Self> {
        let audience = sqlx::query_as!(
            Audience,
            r#"select count(*) as "bookings!", count(distinct email) as "addresses!", count(*) - count(email) as "without_address!"
               from booking
               where performance_id = any($1) and status in ('awaiting_payment', 'confirmed')"#,
            dates as _,
        );
        Ok(audience.fetch_one(db).await?)
    }

    pub(super) async fn of_announcement(db: impl PgExecutor<'_>, id: AnnouncementId) -> Result<Self> {
        let audience = sqlx::query_as!(
            Audience,
            r#"select count(*) as "bookings!", count(distinct email) as "addresses!", count(*) - count(email) as "without_address!"
               from announcement_booking, lateral (select email from booking where id = booking_id offset 0) as booking
               where announcement_id = $1"#,
            id.0,
        );
        Ok(audience.fetch_one(db).await?)
    }
}
