//! The cash-up: the money that one member of staff handled on one day, against what was counted.
//!
//! A closed one never changes. What is taken afterwards goes on a further cash-up of the same day, so every entry is
//! counted exactly once.

mod close;
mod list;

use base::{
    Error, Result,
    actor::{Actor, Role},
    hall_time::{HallTime, TimeZone},
    ids::{AccountId, BookingId},
    messages::{Message, Value},
    money::{Currency, Money},
    msg, secret, site_settings,
};
use chrono::NaiveDate;
pub use close::{Closing, Counted, close};
pub use list::{Summary, list};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Span, begin_snapshot, span::parse_day};
use crate::{
    ledger::{Kind, Tender},
    reports::staff_name,
};

/// Whose money, and of which day.
#[derive(Clone, Copy, Debug)]
pub struct Till {
    pub day: NaiveDate,
    pub staff: AccountId,
    pub clock: TimeZone,
}

#[derive(Debug)]
pub struct CashUps {
    pub name: Value,
    pub closed: Vec<Closed>,
    /// None once all is counted.
    pub open: Option<Open>,
}

#[derive(Debug, PartialEq)]
pub struct Closed {
    pub number: i32,
    pub at: HallTime,
    pub by: Value,
    pub note: String,
    pub counts: Vec<Count>,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Open {
    pub number: i32,
    /// Each tender, in each currency that was handled.
    pub takings: Vec<(Tender, Money)>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub tender: Tender,
    pub float: Money,
    pub takings: Money,
    pub counted: Money,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    id: i64,
    cash_up: Option<Uuid>,
    pub at: HallTime,
    pub booking: BookingId,
    pub reference: String,
    pub label: Message,
    pub tender: Tender,
    /// Negative for money that went out.
    pub amount: Money,
}

impl Till {
    /// Today's, and the actor's own, unless told otherwise.
    pub async fn parse(db: &PgPool, actor: Actor, day: &str, staff: Option<AccountId>) -> Result<Self> {
        let today = Span::today(db).await?;
        let day = parse_day("day", day)?.unwrap_or(today.to);
        if day > today.to {
            return Err(Error::invalid("day", msg!("day-has-not-begun")));
        }
        Ok(Self { day, staff: staff.unwrap_or(actor.id), clock: today.clock })
    }

    /// Those of its cash-ups, and the rest of its day's.
    async fn entries(self, db: &mut PgConnection) -> Result<Vec<Entry>> {
        let day = Span { from: self.day, to: self.day, clock: self.clock };
        let rows = sqlx::query!(
            r#"select entry.id as "id!", cash_up_id, at as "at!", booking.id as booking, reference, kind as "kind!: Kind",
                      is_undoing as "is_undoing!", tender as "tender!: Tender", amount as "amount!",
                      currency as "currency!: Currency"
               from (select till_entry.*, cash_up_id
                     from cash_up join cash_up_entry on cash_up_id = cash_up.id join till_entry on till_entry.id = ledger_id
                     where day = $1 and cash_up.staff_id = $2
                     union all
                     select *, null from till_entry
                     where staff_id = $2 and counts_at >= $3 and counts_at < $4
                       and not exists (select from cash_up_entry where ledger_id = till_entry.id)) as entry
                    join booking on booking.id = booking_id
               order by entry.id"#,
            self.day,
            self.staff.0,
            day.start(),
            day.end(),
        );
        let entries = rows.fetch_all(db).await?.into_iter().map(|row| Entry {
            id: row.id,
            cash_up: row.cash_up_id,
            at: self.clock.at(row.at),
            booking: row.booking,
            reference: row.reference,
            label: match row.is_undoing {
                true if row.at >= day.end() => msg!("cash-up-undone-later", day = self.clock.at(row.at).date()),
                true => msg!("cash-up-undone"),
                false => row.kind.label(),
            },
            tender: row.tender,
            amount: row.currency.amount(row.amount),
        });
        Ok(entries.collect())
    }
}

/// Only an operator of the whole site sees other people's.
pub async fn of(db: &PgPool, actor: Actor, till: Till) -> Result<CashUps> {
    actor.require_for_some(Role::Door)?;
    if till.staff != actor.id {
        actor.require(Role::Operator)?;
    }
    let mut tx = begin_snapshot(db).await?;
    let staff = sqlx::query!("select name, role from account where id = $1", till.staff.0);
    let staff = staff.fetch_optional(&mut *tx).await?.ok_or_else(AccountId::not_found)?;
    let entries = till.entries(&mut tx).await?;
    let entries_of = |id| Vec::from_iter(entries.iter().filter(|entry| entry.cash_up == id).cloned());
    let counts = sqlx::query!(
        r#"select cash_up.id, number, closed_at, name, note, currency as "currency: Currency", tender, opening, takings,
                  counted
           from cash_up join account on account.id = closed_by join cash_up_count on cash_up_id = cash_up.id
           where day = $1 and staff_id = $2 order by number, currency, tender"#,
        till.day,
        till.staff.0,
    );
    let counts = counts.fetch_all(&mut *tx).await?;

    let closed = counts.chunk_by(|a, b| a.id == b.id).map(|rows| Closed {
        number: rows[0].number,
        at: till.clock.at(rows[0].closed_at),
        by: staff_name(&rows[0].name),
        note: rows[0].note.clone(),
        counts: Vec::from_iter(rows.iter().map(|row| {
            let [float, takings, counted] = [row.opening, row.takings, row.counted].map(|sum| row.currency.amount(sum));
            Count { tender: row.tender, float, takings, counted }
        })),
        entries: entries_of(Some(rows[0].id)),
    });
    let closed: Vec<_> = closed.collect();
    // Someone who has left the staff keeps the days on which they worked.
    if staff.role < Role::Door && closed.is_empty() && entries.is_empty() {
        return Err(AccountId::not_found());
    }
    let (number, uncounted) = (closed.last().map_or(1, |last| last.number + 1), entries_of(None));
    let usual = site_settings::load(&mut *tx).await?.currency;
    let open = (closed.is_empty() || !uncounted.is_empty()).then(|| Open::new(number, uncounted, usual));
    Ok(CashUps { name: staff_name(&staff.name), closed, open })
}

impl Open {
    fn new(number: i32, entries: Vec<Entry>, usual: Currency) -> Self {
        let mut currencies: Vec<_> = entries.iter().map(|entry| entry.amount.currency).collect();
        currencies.extend(entries.is_empty().then_some(usual));
        currencies.sort_by_key(|currency| currency.code());
        currencies.dedup();
        let sum = |currency: Currency, tender| {
            let own = entries.iter().filter(|entry| (entry.amount.currency, entry.tender) == (currency, tender));
            (tender, currency.amount(own.map(|entry| entry.amount.minor).sum()))
        };
        let takings = currencies.iter().flat_map(|&currency| Tender::BY_HAND.map(|tender| sum(currency, tender)));
        Self { number, takings: takings.collect(), entries }
    }

    /// Changes with each entry, and so with what is expected.
    pub fn edition(&self) -> String {
        secret::digest(&format!("{:?}", Vec::from_iter(self.entries.iter().map(|entry| entry.id))))
    }

    pub fn require_as_seen(&self, edition: &str) -> Result<()> {
        if edition == self.edition() { Ok(()) } else { Err(Error::Stale(msg!("cash-up-has-changed"))) }
    }
}

impl Count {
    pub fn expected(self) -> Money {
        self.takings.currency.amount(self.float.minor + self.takings.minor)
    }

    /// Negative if money is missing.
    pub fn difference(self) -> Money {
        self.takings.currency.amount(self.counted.minor - self.expected().minor)
    }
}
