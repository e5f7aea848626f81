//! A show's presales, as staff keep them. What a code opens for a buyer is in `orders/presale.rs`.

mod codes;
pub mod of_date;
mod write;

use base::{
    Result,
    actor::{Actor, Role},
    hall_time::{HallTime, TimeZone},
    ids::{PerformanceId, PresaleId, ShowId},
    messages::Message,
    msg,
};
pub use codes::{Codes, MAX_CODES, csv};
use sqlx::{PgExecutor, PgPool};
pub use write::{Details, change, create};

use crate::programme::{Performance, performance};

#[derive(Clone, Debug, PartialEq)]
pub struct Presale {
    pub id: PresaleId,
    pub show: ShowId,
    /// Customers see it once they have given a code.
    pub name: String,
    /// In order of their start.
    pub dates: Vec<PerformanceId>,
    /// On the clock of its first date's hall.
    pub opens_at: HallTime,
    pub max_uses: Option<i32>,
    /// Its codes also open the seats of the block with this name.
    pub block: Option<String>,
    pub codes: Codes,
    pub is_active: bool,
    /// By bookings that are live.
    pub uses: i64,
    pub version: i32,
}

impl Presale {
    pub fn state(&self) -> Message {
        if self.is_active { msg!("presale-is-on") } else { msg!("presale-is-off") }
    }

    /// Whether a code gains its holder nothing on that date.
    pub fn is_idle_on(&self, date: &Performance) -> bool {
        self.block.is_none() && date.terms.sale_opens_at.is_none_or(|sale| sale.utc() <= self.opens_at.utc())
    }
}

/// In the order that they open.
pub async fn list(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Presale>> {
    actor.require_for(Role::Operator, show)?;
    let ids = sqlx::query_scalar!("select id from presale where show_id = $1", show.0);
    load_many(db, &ids.fetch_all(db).await?).await
}

pub async fn get(db: &PgPool, actor: Actor, id: PresaleId) -> Result<Presale> {
    actor.require_for_some(Role::Operator)?;
    let presale = load(db, id).await?;
    actor.require_for(Role::Operator, presale.show)?;
    Ok(presale)
}

/// What a presale can be for: the show's coming dates, and those that it `has` already.
pub async fn dates(db: &PgPool, actor: Actor, show: ShowId, has: &[PerformanceId]) -> Result<Vec<Performance>> {
    actor.require_for(Role::Operator, show)?;
    let ids = sqlx::query_scalar!(
        "select id from performance
         where show_id = $1 and (is_coming(performance) and status <> 'cancelled' or id = any($2))",
        show.0,
        has as _,
    );
    performance::load_many(db, &ids.fetch_all(db).await?).await
}

/// The names of the blocks on any of `dates`, those whose seats are all sold too.
pub async fn blocks(db: impl PgExecutor<'_>, dates: &[PerformanceId]) -> Result<Vec<String>> {
    let names = sqlx::query_scalar!(
        r#"select distinct name as "name!" from stock, unnest(block_name || covered_blocks) as name
           where performance_id = any($1) and (state = 'blocked' or covered_blocks[1] is not null) and name is not null
           order by 1"#,
        dates as _,
    );
    Ok(names.fetch_all(db).await?)
}

/// Whether it is worth asking the customers of this date for a code.
pub async fn is_offered(db: &PgPool, performance: &Performance) -> Result<bool> {
    let exists = sqlx::query_scalar!(
        r#"select exists (select from presale_date join presale on id = presale_id
                          where performance_id = $1 and is_active
                            and ($2::timestamptz > greatest(opens_at, now())
                                 or exists (select from stock
                                            where performance_id = $1 and stock.block_name = presale.block_name)))
           as "exists!""#,
        performance.id.0,
        performance.terms.sale_opens_at.map(HallTime::utc),
    );
    Ok(exists.fetch_one(db).await?)
}

async fn load(db: impl PgExecutor<'_>, id: PresaleId) -> Result<Presale> {
    load_many(db, &[id]).await?.pop().ok_or_else(PresaleId::not_found)
}

async fn load_many(db: impl PgExecutor<'_>, ids: &[PresaleId]) -> Result<Vec<Presale>> {
    let rows = sqlx::query!(
        r#"select id, show_id, name, opens_at, max_uses, block_name, is_active, version,
                  dates.ids as "dates?: Vec<PerformanceId>", dates.zone as "zone?: TimeZone",
                  codes.shared as "shared?", codes.count as "count!",
                  (select count(*) from presale_use where presale_id = presale.id) as "uses!"
           from presale,
                lateral (select array_agg(performance_id order by starts_at, performance_id) as ids,
                                (array_agg(time_zone order by starts_at, performance_id))[1] as zone
                         from presale_date join performance on performance.id = performance_id
                              join hall on hall.id = hall_id
                         where presale_id = presale.id) as dates,
                lateral (select min(code) filter (where not is_single_use) as shared, count(*)::integer as count
                         from presale_code where presale_id = presale.id) as codes
           where id = any($1) order by opens_at, id"#,
        ids as _,
    );
    let presales = rows.fetch_all(db).await?.into_iter().map(|row| Presale {
        id: row.id,
        show: row.show_id,
        name: row.name,
        dates: row.dates.unwrap_or_default(),
        opens_at: row.zone.unwrap_or(TimeZone::UTC).at(row.opens_at),
        max_uses: row.max_uses,
        block: row.block_name,
        codes: row.shared.map_or(Codes::SingleUse(row.count), Codes::Shared),
        is_active: row.is_active,
        uses: row.uses,
        version: row.version,
    });
    Ok(presales.collect())
}
