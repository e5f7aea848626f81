//! One search box for name, reading, phone, address, reference and seat.

use base::{
    Result,
    actor::{Actor, Role},
    database,
    ids::{BookingId, PerformanceId},
    paging,
    paging::Page,
    text,
};
use sqlx::PgPool;
use uuid::Uuid;

use crate::orders::{Booking, record};

/// The newest first. An empty query finds all. Door staff search one performance at a time.
pub async fn search(
    db: &PgPool,
    actor: Actor,
    query: &str,
    within: Option<PerformanceId>,
    after: Option<BookingId>,
) -> Result<Page<Booking, BookingId>> {
    actor.require(if within.is_some() { Role::Door } else { Role::Operator })?;
    let mut tx = database::begin_search(db).await?;
    let patterns = sqlx::query_scalar!(r#"select search_patterns(domestic($1)) as "patterns!""#, text::one_line(query))
        .fetch_one(&mut *tx)
        .await?;
    // An index can serve one pattern, but not a list of them.
    let longest = patterns.first();
    let ids = sqlx::query_file_scalar!(
        "src/box_office/search.sql",
        after.map_or(Uuid::max(), |id| id.0),
        within.map(|id| id.0),
        longest,
        &patterns,
        as_reference(query),
        format!("%|{}|%", text::seat_key(query)),
        paging::FETCH,
    )
    .fetch_all(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(Page::cut(record::load_many(&mut *db.acquire().await?, &ids).await?, |booking| booking.id))
}

/// Letters that a reference never has are misheard digits.
pub(super) fn as_reference(query: &str) -> String {
    text::search_key(&query.replace('ー', "")).to_uppercase().replace('O', "0").replace(['I', 'L'], "1")
}
