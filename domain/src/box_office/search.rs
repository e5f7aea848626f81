//! One search box for name, phone, address, reference and seat.

use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    Result,
    actor::{Actor, Role},
    booking::{Booking, record},
    ids::{BookingId, PerformanceId},
    paging::{self, Page},
    text,
};

/// The newest first. An empty query finds all. Door staff search one performance at a time.
pub async fn search(
    db: &PgPool,
    actor: Actor,
    query: &str,
    within: Option<PerformanceId>,
    after: Option<BookingId>,
) -> Result<Page<Booking, BookingId>> {
    actor.require(if within.is_some() { Role::Door } else { Role::Operator })?;
    // A search key is letters and digits only, so it holds no wildcard.
    let words: Vec<_> =
        query.split_whitespace().take(12).map(text::search_key).filter(|word| !word.is_empty()).collect();
    if words.is_empty() && !query.trim().is_empty() {
        return Ok(Page { items: Vec::new(), next: None });
    }
    // Letters that a reference never has are misheard digits.
    let reference = words.concat().to_uppercase().replace('O', "0").replace(['I', 'L'], "1");

    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select id from booking
         where id < $1 and ($2::uuid is null or performance_id = $2)
           and (search_text like all($3) or reference = $4 or id in (
                select booking_id from seat
                join performance on performance.hall_id = seat.hall_id
                join ticket on performance_id = performance.id and seat_id = seat.id and cancelled_at is null
                where seat.search_text like $5))
         order by id desc limit $6",
        after.map_or(Uuid::max(), |id| id.0),
        within.map(|id| id.0),
        &words.iter().map(|word| format!("%{word}%")).collect::<Vec<_>>(),
        reference,
        format!("%|{}|%", text::seat_key(query)),
        paging::FETCH,
    )
    .persistent(false)
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::cut(record::load_many(&mut connection, &ids).await?, |booking| booking.id))
}
