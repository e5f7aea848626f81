//! Everyone's cash-ups, closed and open.

use base::{
    Result,
    actor::{Actor, Role},
    database,
    ids::AccountId,
    messages::Value,
    money::{Currency, Money},
};
use sqlx::PgPool;

use super::Till;
use crate::reports::{Span, staff_name};

/// One cash-up, in one of its currencies.
#[derive(Debug)]
pub struct Summary {
    pub till: Till,
    pub name: Value,
    pub takings: Money,
    /// In each tender that has one. None while it is open.
    pub differences: Option<Vec<Money>>,
}

/// The latest day first.
pub async fn list(db: &PgPool, actor: Actor, span: Span) -> Result<Vec<Summary>> {
    actor.require(Role::Operator)?;
    let midnights = span.midnights();
    let rows = sqlx::query!(
        r#"select day as "day!", account.id as "staff: AccountId", name, currency as "currency!: Currency",
                  takings::bigint as "takings!", differences
           from (select day, staff_id, number, currency, sum(takings) as takings,
                        array_remove(array_agg(counted - opening - takings order by tender), 0) as differences
                 from cash_up join cash_up_count on cash_up_id = id
                 where day between $1 and $2 group by id, currency
                 union all
                 select $1 + width_bucket(counts_at, $3::timestamptz[]) - 1, staff_id, null, currency, sum(amount), null
                 from till_entry
                 where counts_at >= $4 and counts_at < $5
                   and not exists (select from cash_up_entry where ledger_id = till_entry.id)
                 group by 1, staff_id, currency) as sheet
                join account on account.id = staff_id
           order by day desc, name, account.id, number, currency"#,
        span.from,
        span.to,
        &midnights,
        span.start(),
        span.end(),
    );
    let rows = rows.fetch_all(&mut *database::begin_search(db).await?).await?;
    let summaries = rows.into_iter().map(|row| Summary {
        till: Till { day: row.day, staff: row.staff, clock: span.clock },
        name: staff_name(&row.name),
        takings: row.currency.amount(row.takings),
        differences: row.differences.map(|each| each.into_iter().map(|minor| row.currency.amount(minor)).collect()),
    });
    Ok(summaries.collect())
}
