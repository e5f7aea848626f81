//! The settlement of a run: where its seats went and what they brought, by date, by seller and by ticket type.

mod figures;

use std::{array, collections::BTreeMap};

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{PerformanceId, ShowId},
    messages::{Language, ToValue, Value},
    money::Currency,
    msg, sheets,
    sheets::Cell,
};
pub use figures::{Figure, Figures};
use sqlx::PgPool;

use super::begin_snapshot;
use crate::{
    pricing::STANDARD,
    programme::{Performance, Show, performance, show},
};

const NAMING: [&str; 4] = ["starts_at", "seller", "type", "currency"];
const WIDTH: usize = NAMING.len() + Figure::SEATS.len() + Figure::MONEY.len();

#[derive(Debug)]
pub struct Settlement {
    pub show: Show,
    /// In order of their start.
    pub dates: Vec<Performance>,
    parts: Vec<(Key, Figure, i64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Its place among the dates.
    pub date: usize,
    /// None for seats that nobody sold.
    pub seller: Option<Seller>,
    pub ticket_type: Option<TicketType>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seller {
    Online,
    Desk,
    Outside(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TicketType {
    Standard,
    Named(String),
    /// For money, and for what is charged to an order as a whole.
    WholeOrders,
}

impl Settlement {
    pub async fn of(db: &PgPool, actor: Actor, id: ShowId) -> Result<Self> {
        actor.require_for(Role::Operator, id)?;
        let mut tx = begin_snapshot(db).await?;
        let show = show::get(&mut *tx, actor, id).await?;
        let ids =
            sqlx::query_scalar!("select id from performance where show_id = $1", id.0).fetch_all(&mut *tx).await?;
        let dates = performance::load_many(&mut *tx, &ids).await?;

        let mut parts = Vec::new();
        for row in sqlx::query_file!("src/reports/settlement/parts.sql", &ids as _).fetch_all(&mut *tx).await? {
            let date = dates.iter().position(|date| date.id == row.performance).ok_or_else(PerformanceId::not_found)?;
            let seller = row.at_the_desk.map(|at_the_desk| match row.outside {
                Some(name) => Seller::Outside(name),
                None if at_the_desk => Seller::Desk,
                None => Seller::Online,
            });
            let ticket_type = seller.is_some().then(|| match row.ticket_type {
                Some(name) if name == STANDARD => TicketType::Standard,
                Some(name) => TicketType::Named(name),
                None => TicketType::WholeOrders,
            });
            parts.push((Key { date, seller, ticket_type }, row.figure.parse().map_err(Error::internal)?, row.amount));
        }
        Ok(Self { show, dates, parts })
    }

    /// Nearly always one. A site that changes its currency can leave a run with two.
    pub fn currencies(&self) -> Vec<Currency> {
        let mut used: Vec<_> = self.parts.iter().map(|(key, ..)| self.dates[key.date].currency).collect();
        used.sort_by_key(|currency| currency.code());
        used.dedup();
        used
    }

    /// A line for each answer that `line_of` gives.
    pub fn by<Line: Ord>(&self, currency: Currency, line_of: impl Fn(&Key) -> Option<Line>) -> BTreeMap<Line, Figures> {
        let mut lines = BTreeMap::<_, Figures>::new();
        for (key, figure, amount) in self.parts.iter().filter(|(key, ..)| self.dates[key.date].currency == currency) {
            if let Some(line) = line_of(key) {
                lines.entry(line).or_default().add(*figure, *amount);
            }
        }
        lines
    }

    pub fn total(&self, currency: Currency) -> Figures {
        self.by(currency, |_| Some(())).into_values().next().unwrap_or_default()
    }

    /// A line for each date, seller and type, so that a spreadsheet can add them up in any way.
    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        let figures = [Figure::SEATS.as_slice(), &Figure::MONEY].concat();
        let header: [_; WIDTH] = array::from_fn(|index| {
            let column = NAMING.get(index).copied().unwrap_or_else(|| figures[index - NAMING.len()].name());
            language.say(msg!("settlement-column", column))
        });
        let lines = self.currencies().into_iter().flat_map(|currency| self.by(currency, |key| Some(key.clone())));
        let lines = Vec::from_iter(lines.map(|(Key { date, seller, ticket_type }, sums)| {
            let Performance { starts_at, currency, .. } = self.dates[date];
            let names =
                [starts_at.format("%F %R"), language.say(seller), language.say(ticket_type), currency.code().into()];
            (names, currency, sums)
        }));
        let cells = lines.iter().map(|(names, currency, sums)| {
            array::from_fn(|index| match index.checked_sub(NAMING.len()).map(|index| figures[index]) {
                None => Cell::Text(&names[index]),
                Some(figure) if Figure::SEATS.contains(&figure) => Cell::Number(sums.get(figure)),
                Some(figure) => Cell::Money(currency.amount(sums.get(figure))),
            })
        });
        sheets::write_csv(header, cells)
    }
}

impl ToValue for Seller {
    fn to_value(&self) -> Value {
        match self {
            Self::Online => msg!("settlement-online").to_value(),
            Self::Desk => msg!("books-at-the-desk").to_value(),
            Self::Outside(name) => name.to_value(),
        }
    }
}

impl ToValue for TicketType {
    fn to_value(&self) -> Value {
        match self {
            Self::Standard => msg!("standard-ticket").to_value(),
            Self::Named(name) => name.to_value(),
            Self::WholeOrders => msg!("books-whole-orders").to_value(),
        }
    }
}
