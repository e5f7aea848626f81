//! What was charged and paid in a span of days. The database adds the ledger up, and only the sums come here.

mod figures;
mod sheet;

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role},
    database, hall_time,
    ids::PerformanceId,
    messages::{ToValue, Value},
    money::Currency,
    msg,
};
use chrono::{NaiveDate, TimeDelta};
pub use figures::{By, Figure, Figures};
use sqlx::PgPool;

use super::{Span, channel_label};
use crate::{
    ledger::Tender,
    pricing::{Method, STANDARD, TaxRate},
    programme::{Performance, performance},
};

#[derive(Debug)]
pub struct SalesReport {
    pub span: Span,
    /// One for each currency.
    pub books: Vec<Book>,
}

#[derive(Debug)]
pub struct Book {
    pub currency: Currency,
    pub total: Figures,
    lines: Vec<(Key, Figures)>,
}

/// What a line is about.
#[derive(Debug)]
pub enum Key {
    Performance(Box<Performance>),
    /// Empty for what is charged to an order as a whole.
    TicketType(String),
    Channel {
        at_the_desk: bool,
        link: Option<String>,
    },
    /// Its commission counts as a discount.
    OutsideSeller(String),
    Method(Method),
    Tender(Tender),
    TaxRate(TaxRate),
    Day(NaiveDate),
}

impl SalesReport {
    pub async fn of(db: &PgPool, actor: Actor, span: Span, only: Option<PerformanceId>) -> Result<Self> {
        actor.require(Role::Operator)?;
        let mut tx = database::begin_search(db).await?;
        let midnights = span.midnights();
        let sums =
            sqlx::query_file!("src/reports/sales_report/sums.sql", &midnights, span.start(), span.end(), only as _);
        let sums = sums.fetch_all(&mut *tx).await?;
        let ids: Vec<_> = sums.iter().filter_map(|row| row.performance).collect();
        let performances = performance::load_many(&mut *tx, &ids).await?;
        let performances: HashMap<_, _> = performances.into_iter().map(|each| (each.id, each)).collect();

        let books = sums.chunk_by(|a, b| a.currency == b.currency).map(|rows| {
            let mut book = Book { currency: rows[0].currency, total: Figures::default(), lines: Vec::new() };
            for row in rows {
                let figures = Figures {
                    tickets: row.tickets,
                    sales: row.sales,
                    discounts: row.discounts,
                    fees: row.fees,
                    cancellations: row.cancellations,
                    received: row.received,
                    refunds: row.refunds,
                    unconfirmed: row.unconfirmed,
                    tax: 0,
                };
                let key = (row.ticket_type.clone().map(Key::TicketType))
                    .or(row.outside.clone().map(Key::OutsideSeller))
                    .or(row.at_the_desk.map(|at_the_desk| Key::Channel { at_the_desk, link: row.channel.clone() }))
                    .or(row.method.map(Key::Method))
                    .or(row.tender.map(Key::Tender))
                    .or(row.tax_rate.map(Key::TaxRate))
                    .or(row.days_in.map(|days| Key::Day(span.from + TimeDelta::days(days.into()))));
                match (key, row.performance.map(|id| performances.get(&id))) {
                    (Some(key), _) => book.add(key, figures),
                    (None, Some(Some(date))) => book.add(Key::Performance(date.clone().into()), figures),
                    // Its bookings were moved and it was removed, since the sums were read.
                    (None, Some(None)) => {}
                    (None, None) => book.total = Figures { tax: book.total.tax, ..figures },
                }
            }
            book.lines.sort_by_key(|(key, _)| key.performance().map(|each| (each.starts_at, each.id)));
            book
        });
        Ok(Self { span, books: books.collect() })
    }

    /// From a performance's first row in the ledger to its last, unless days were typed.
    pub async fn span_of(db: &PgPool, actor: Actor, id: PerformanceId, from: &str, to: &str) -> Result<Span> {
        actor.require(Role::Operator)?;
        if !from.is_empty() || !to.is_empty() {
            return Span::parse_up_to(db, from, to, super::span::MAX_DAYS_FOR_ONE_PERFORMANCE).await;
        }
        let today = Span::today(db).await?;
        let ends = sqlx::query!(
            "select min(at) as first, max(greatest(at, confirmed_later_at)) as last
             from booking join ledger on booking_id = booking.id where booking.performance_id = $1",
            id.0,
        );
        let ends = ends.fetch_one(db).await?;
        Ok(ends.first.zip(ends.last).map_or(today, |(first, last)| Span::between(today.clock, first, last)))
    }
}

impl Book {
    pub fn lines(&self, by: By) -> impl Iterator<Item = (&Key, Figures)> {
        self.lines.iter().filter(move |(key, _)| key.by() == by).map(|(key, figures)| (key, *figures))
    }

    fn add(&mut self, key: Key, mut figures: Figures) {
        if let Key::TaxRate(rate) = key {
            figures.tax = rate.within(self.currency.amount(figures.get(Figure::Total))).minor;
            self.total.tax += figures.tax;
        }
        if key.by().figures().iter().any(|&figure| figures.get(figure) != 0) {
            self.lines.push((key, figures));
        }
    }
}

impl Key {
    pub fn performance(&self) -> Option<&Performance> {
        if let Self::Performance(performance) = self { Some(performance) } else { None }
    }

    fn by(&self) -> By {
        match self {
            Self::Performance(_) => By::Performance,
            Self::TicketType(_) => By::TicketType,
            Self::Channel { .. } | Self::OutsideSeller(_) => By::Channel,
            Self::Method(_) => By::Method,
            Self::Tender(_) => By::Tender,
            Self::TaxRate(_) => By::TaxRate,
            Self::Day(_) => By::Day,
        }
    }
}

impl ToValue for Key {
    fn to_value(&self) -> Value {
        match self {
            Self::Performance(performance) => performance.as_ref().to_value(),
            Self::TicketType(name) if name.is_empty() => msg!("books-whole-orders").to_value(),
            Self::TicketType(name) if name == STANDARD => msg!("standard-ticket").to_value(),
            Self::TicketType(name) | Self::OutsideSeller(name) => name.to_value(),
            Self::Channel { link: Some(name), .. } => msg!("books-by-link", name = channel_label(name)).to_value(),
            Self::Channel { at_the_desk: true, .. } => msg!("books-at-the-desk").to_value(),
            Self::Channel { .. } => msg!("books-online").to_value(),
            Self::Method(method) => method.label().to_value(),
            Self::Tender(tender) => tender.label().to_value(),
            Self::TaxRate(rate) => rate.to_string().to_value(),
            Self::Day(day) => hall_time::date(*day).to_value(),
        }
    }
}
