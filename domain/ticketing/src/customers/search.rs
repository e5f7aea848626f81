//! Finding someone by any part of their name or its reading, by their phone number or its last four digits, by
//! their address or by a tag.

use base::{
    Result,
    actor::{Actor, Role},
    ids::CustomerId,
    paging,
    paging::Page,
    text,
};
use sqlx::PgPool;

use super::{Customer, record};

const A_FEW: i64 = 6;

pub struct Matches {
    pub page: Page<Customer, u32>,
    /// More records match than a search ranks, so the one that is wanted may be on no page.
    pub is_cut: bool,
}

impl Matches {
    pub const MOST: i64 = 1_000;
}

/// The likeliest few, for the desk.
pub async fn find(db: &PgPool, actor: Actor, query: &str) -> Result<Vec<Customer>> {
    actor.require(Role::Seller)?;
    record::load_many(db, &ranked(db, query, 0, A_FEW).await?.0).await
}

/// An empty query lists everyone, the newest first.
pub async fn search(db: &PgPool, actor: Actor, query: &str, skip: u32) -> Result<Matches> {
    actor.require(Role::Seller)?;
    let (ids, is_cut) = if query.trim().is_empty() {
        let newest = sqlx::query_scalar!(
            "select id from customer where merged_into is null order by id desc offset $1 limit $2",
            i64::from(skip),
            paging::FETCH,
        );
        (newest.fetch_all(db).await?, false)
    } else {
        ranked(db, query, skip, paging::FETCH).await?
    };
    Ok(Matches { page: Page::after(skip, record::load_many(db, &ids).await?), is_cut })
}

async fn ranked(db: &PgPool, query: &str, skip: u32, most: i64) -> Result<(Vec<CustomerId>, bool)> {
    let query = format!("{:.300}", text::one_line(query));
    let rows = sqlx::query_file!("src/customers/search.sql", query, Matches::MOST, i64::from(skip), most);
    let rows = rows.fetch_all(db).await?;
    Ok((rows.iter().map(|row| row.id).collect(), rows.iter().any(|row| row.is_cut)))
}
