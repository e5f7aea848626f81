//! One search box for name, reading, phone, address, reference, seat and note.

use base::{
    Result,
    actor::{Actor, Role},
    database,
    ids::{AccountId, BookingId, PerformanceId},
    paging,
    paging::Page,
    text,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    orders::{Booking, Status, record},
    rights,
};

/// What is left at its default narrows nothing.
#[derive(Debug, Default)]
pub(crate) struct Criteria {
    pub words: String,
    pub in_notes_too: bool,
    pub performances: Option<Vec<PerformanceId>>,
    pub sold_from: Option<DateTime<Utc>>,
    pub sold_before: Option<DateTime<Utc>>,
    /// By its name, which each date's link for one flyer shares.
    pub channel: Option<String>,
    pub status: Option<Status>,
    pub is_group: Option<bool>,
    pub seller: Option<SoldBy>,
    /// Staff have at some time been told to pay it back, as they are of every booking that is owed money.
    pub may_be_owed: bool,
}

#[derive(Debug)]
pub(crate) enum SoldBy {
    Online,
    /// Any member of staff.
    Desk,
    Staff(AccountId),
    Outside(String),
}

/// The newest first. An empty query finds all. Door staff search one performance at a time.
///
/// Notes are left out: at the door, "a friend of Aki" must not be taken for Aki.
pub async fn search(
    db: &PgPool,
    actor: Actor,
    query: &str,
    within: Option<PerformanceId>,
    after: Option<BookingId>,
) -> Result<Page<Booking, BookingId>> {
    match within {
        Some(id) => rights::for_performance(db, actor, Role::Door, id).await?,
        None => actor.require(Role::Seller)?,
    }
    let criteria = Criteria { words: query.to_owned(), performances: within.map(|id| vec![id]), ..Criteria::default() };
    let ids = criteria.find(db, after, Some(paging::FETCH)).await?;
    Ok(Page::cut(record::load_many(&mut *db.acquire().await?, &ids).await?, |booking| booking.id))
}

impl Criteria {
    /// The newest first.
    pub async fn find(&self, db: &PgPool, after: Option<BookingId>, most: Option<i64>) -> Result<Vec<BookingId>> {
        let mut tx = database::begin_search(db).await?;
        let words = Some(text::one_line(&self.words)).filter(|words| !words.is_empty());
        let patterns = sqlx::query_scalar!("select search_patterns(domestic($1))", words.as_deref());
        let patterns = patterns.fetch_one(&mut *tx).await?.unwrap_or_default();
        // An index can serve one pattern, but not a list of them.
        let longest = patterns.first();
        let (seller, staff, outside) = match &self.seller {
            None => (None, None, None),
            Some(SoldBy::Online) => (Some("online"), None, None),
            Some(SoldBy::Desk) => (Some("desk"), None, None),
            Some(SoldBy::Staff(id)) => (Some("staff"), Some(id.0), None),
            Some(SoldBy::Outside(name)) => (Some("outside"), None, Some(name.as_str())),
        };
        let ids = sqlx::query_file_scalar!(
            "src/box_office/search.sql",
            after.map_or(Uuid::max(), |id| id.0),
            most,
            longest,
            &patterns,
            words.as_deref().map(as_reference),
            words.as_deref().map(|words| format!("%|{}|%", text::seat_key(words))),
            self.in_notes_too,
            self.performances.as_deref() as _,
            self.sold_from,
            self.sold_before,
            self.channel.as_deref(),
            self.status as _,
            self.is_group,
            seller,
            staff,
            outside,
            self.may_be_owed,
        )
        .fetch_all(&mut *tx)
        .await?;
        tx.commit().await?;
        Ok(ids)
    }
}

/// Letters that a reference never has are misheard digits.
pub(super) fn as_reference(query: &str) -> String {
    text::search_key(&query.replace('ー', "")).to_uppercase().replace('O', "0").replace(['I', 'L'], "1")
}
