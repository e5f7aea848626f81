//! One search box for name, phone, address, reference and seat.

use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    Result,
    actor::{Actor, Role},
    booking::{Booking, record},
    database,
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

    let patterns: Vec<_> = words.iter().map(|word| format!("%{word}%")).collect();
    // An index can serve one pattern, but not a list of them.
    let longest = patterns.iter().max_by_key(|pattern| pattern.len()).map_or("%", String::as_str);

    let mut tx = database::begin_search(db).await?;
    let ids = sqlx::query_file_scalar!(
        "src/box_office/search.sql",
        after.map_or(Uuid::max(), |id| id.0),
        within.map(|id| id.0),
        longest,
        &patterns,
        reference,
        format!("%|{}|%", text::seat_key(query)),
        paging::FETCH,
    )
    .fetch_all(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(Page::cut(record::load_many(&mut *db.acquire().await?, &ids).await?, |booking| booking.id))
}
