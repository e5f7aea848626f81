//! An announcement's list to ring. A tick moves no row, so several people can work through its pages at once.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{AnnouncementId, BookingId},
    paging,
    paging::Page,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;

use crate::{
    orders::{Booking, record},
    rights,
};

#[derive(Debug)]
pub struct Call {
    pub booking: Booking,
    /// It has an address, whose mail was given up on.
    pub was_refused: bool,
    /// By whom, and when.
    pub told: Option<(String, DateTime<Utc>)>,
}

/// By reading, and the anonymous last. The cursor is a count of rows to skip.
pub async fn list(db: &PgPool, actor: Actor, id: AnnouncementId, skip: u32) -> Result<Page<Call, u32>> {
    let shows = actor.require_for_some(Role::Seller)?;
    let mut db = db.acquire().await?;
    let rows = sqlx::query!(
        r#"select booking_id as "id!: BookingId", was_refused as "was_refused!", told_at as "told_at?",
                  (select name from account where id = told_by) as "told_by?"
           from phone_call
           where announcement_id = $1 and ($2::uuid[] is null or show_id = any($2))
           order by is_anonymous, coalesce(reading, name) collate "ja-x-icu", phone, booking_id
           offset $3 limit $4"#,
        id.0,
        shows.only(),
        i64::from(skip),
        paging::FETCH,
    )
    .fetch_all(&mut *db)
    .await?;
    let bookings = record::load_many(&mut db, &Vec::from_iter(rows.iter().map(|row| row.id))).await?;
    let calls = bookings.into_iter().filter_map(|booking| {
        let row = rows.iter().find(|row| row.id == booking.id)?;
        Some(Call { booking, was_refused: row.was_refused, told: row.told_by.clone().zip(row.told_at) })
    });
    Ok(Page::after(skip, calls.collect()))
}

/// False if someone has ticked it already. Their tick stays.
pub async fn tick(db: &PgPool, actor: Actor, id: AnnouncementId, booking: BookingId) -> Result<bool> {
    require_listed(db, actor, id, booking).await?;
    let ticked = sqlx::query!(
        "update announcement_booking set told_by = $3, told_at = now()
         where announcement_id = $1 and booking_id = $2 and told_at is null",
        id.0,
        booking.0,
        actor.id.0,
    );
    Ok(ticked.execute(db).await?.rows_affected() == 1)
}

/// Takes back the tick that was made at `seen`, and no later one. False if that is gone.
pub async fn untick(
    db: &PgPool,
    actor: Actor,
    id: AnnouncementId,
    booking: BookingId,
    seen: DateTime<Utc>,
) -> Result<bool> {
    require_listed(db, actor, id, booking).await?;
    let unticked = sqlx::query!(
        "update announcement_booking set told_by = null, told_at = null
         where announcement_id = $1 and booking_id = $2 and told_at = $3",
        id.0,
        booking.0,
        seen,
    );
    Ok(unticked.execute(db).await?.rows_affected() == 1)
}

async fn require_listed(db: &PgPool, actor: Actor, id: AnnouncementId, booking: BookingId) -> Result<()> {
    rights::for_booking(db, actor, Role::Seller, booking).await?;
    let listed = sqlx::query!(
        "select booking_id from announcement_booking where announcement_id = $1 and booking_id = $2 and is_to_ring",
        id.0,
        booking.0,
    );
    listed.fetch_optional(db).await?.map(drop).ok_or_else(BookingId::not_found)
}
