//! The bookings list: what staff ask of it, a page of the answer, and the whole answer as a file.

mod file;
mod filter;
mod options;
mod origin;

use base::{
    Result,
    actor::{Actor, Role},
    hall_time::HallTime,
    ids::BookingId,
    paging,
    paging::Page,
};
pub use file::BookingFile;
pub use filter::Filter;
use filter::Owing;
pub use options::Options;
pub use origin::Origin;
use sqlx::PgPool;

use crate::{
    halls::hall,
    orders::{Booking, record},
};

/// What is due is never stored, so no index has it. One page adds up the ledger of at most so many bookings.
const MOST_ADDED_UP: usize = 50_000;

#[derive(Debug)]
pub struct Listed {
    pub page: Page<Booking, BookingId>,
    /// The page is not full, and those that were sold before this time are still to be looked at.
    pub stopped_at: Option<HallTime>,
}

/// The newest first.
pub async fn page(db: &PgPool, actor: Actor, filter: &Filter, after: Option<BookingId>) -> Result<Listed> {
    let (criteria, owing) = filter.resolve(db, actor, Role::Seller).await?;
    let most = if owing.is_some() { MOST_ADDED_UP as i64 } else { paging::FETCH };
    let found = criteria.find(db, after, Some(most)).await?;
    let page = Page::cut(load(db, &found, owing, Some(paging::FETCH)).await?, |booking| booking.id);
    let Some(&last) = found.get(MOST_ADDED_UP - 1).filter(|_| page.next.is_none()) else {
        return Ok(Listed { page, stopped_at: None });
    };
    let sold_at = sqlx::query_scalar!("select created_at from booking where id = $1", last.0).fetch_one(db).await?;
    Ok(Listed { page: Page { next: Some(last), ..page }, stopped_at: Some(hall::site_clock(db).await?.at(sold_at)) })
}

/// Those of `ids` whose money stands so, in their order.
async fn load(db: &PgPool, ids: &[BookingId], owing: Option<Owing>, most: Option<i64>) -> Result<Vec<Booking>> {
    let mut db = db.acquire().await?;
    let Some(owing) = owing else { return record::load_many(&mut db, ids).await };
    let ids = sqlx::query_scalar!(
        r#"select id as "id!: BookingId" from unnest($1::uuid[]) with ordinality as found (id, place)
           where (select sign(charged - paid)::integer from balance(id)) = $2 order by place limit $3"#,
        ids as _,
        owing as i32,
        most,
    );
    let ids = ids.fetch_all(&mut *db).await?;
    record::load_many(&mut db, &ids).await
}
