//! Money held for dates that had not been played by the end of a day (前受金). It is not income yet.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    messages::{Language, ToValue, Value},
    money::{Currency, Money},
    msg, sheets,
    sheets::Cell,
};
use chrono::NaiveDate;
use sqlx::PgPool;

use super::{Span, begin_snapshot};
use crate::programme::{Performance, performance};

const COLUMNS: [&str; 7] = ["performance", "starts_at", "currency", "received", "refunded", "kept", "held"];

#[derive(Debug)]
pub struct Advances {
    pub day: NaiveDate,
    /// In order of their start.
    pub dates: Vec<Advance>,
    /// For each currency, all payments in the ledger until then, less all refunds.
    pub taken: Vec<Money>,
}

#[derive(Debug)]
pub struct Advance {
    /// None if its bookings have since been moved, and it was removed.
    pub performance: Option<Performance>,
    pub received: Money,
    pub refunded: Money,
    /// Fees for cancelling, which are earned whether or not the date is played.
    pub kept: Money,
}

impl Advances {
    /// Today's, if no day is typed.
    pub async fn at_end_of(db: &PgPool, actor: Actor, day: &str) -> Result<Self> {
        actor.require(Role::Operator)?;
        let span = Span::day(db, day).await?;
        let mut tx = begin_snapshot(db).await?;
        let rows = sqlx::query_file!("src/reports/advances.sql", span.end()).fetch_all(&mut *tx).await?;
        let taken = sqlx::query!(
            r#"select currency, -sum(due_change(ledger))::bigint as "amount!" from ledger
               where payment_id is not null and at < $1 group by currency order by currency"#,
            span.end(),
        );
        let taken = taken.fetch_all(&mut *tx).await?.into_iter().map(|row| row.currency.amount(row.amount)).collect();
        let ids: Vec<_> = rows.iter().map(|row| row.performance).collect();
        let performances = performance::load_many(&mut *tx, &ids).await?;
        let performances: HashMap<_, _> = performances.into_iter().map(|each| (each.id, each)).collect();

        let mut dates = Vec::from_iter(rows.into_iter().map(|row| Advance {
            performance: performances.get(&row.performance).cloned(),
            received: row.currency.amount(row.received),
            refunded: row.currency.amount(row.refunded),
            kept: row.currency.amount(row.kept),
        }));
        dates.sort_by_key(|date| date.performance.as_ref().map(|each| (each.starts_at, each.id)));
        Ok(Self { day: span.to, dates, taken })
    }

    pub fn held(&self, currency: Currency) -> Money {
        let held = self.dates.iter().map(Advance::held).filter(|held| held.currency == currency);
        currency.amount(held.map(|held| held.minor).sum())
    }

    pub fn file_name(&self) -> String {
        format!("advances-{}.csv", self.day)
    }

    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        let names: Vec<_> = self.dates.iter().map(|date| language.say(date)).collect();
        let lines = self.dates.iter().zip(&names).map(|(date, name)| {
            [
                Cell::Text(name),
                Cell::Figure(date.performance.as_ref().map(|each| each.starts_at.format("%F %R")).unwrap_or_default()),
                Cell::Text(date.received.currency.code()),
                Cell::Money(date.received),
                Cell::Money(date.refunded),
                Cell::Money(date.kept),
                Cell::Money(date.held()),
            ]
        });
        sheets::write_csv(COLUMNS.map(|column| language.say(msg!("advances-column", column))), lines)
    }
}

impl Advance {
    pub fn held(&self) -> Money {
        self.received.currency.amount(self.received.minor - self.refunded.minor - self.kept.minor)
    }
}

impl ToValue for Advance {
    fn to_value(&self) -> Value {
        self.performance.as_ref().map_or(msg!("advances-removed-date").to_value(), Performance::to_value)
    }
}
