//! Closing a cash-up. It takes exactly the entries that were on the screen, so it needs no lock.

use base::{
    Error, Result,
    actor::Actor,
    audit,
    audit::{Action, Field},
    hall_time,
    messages::Value,
    money::Money,
    msg, text,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::{Count, Till};
use crate::ledger::Tender;

#[derive(Clone, Copy, Debug)]
pub struct Closing<'a> {
    pub number: i32,
    /// The edition that was counted against.
    pub seen: &'a str,
    /// It may leave out a tender in which nothing is expected.
    pub counted: &'a [Counted],
    pub note: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub struct Counted {
    pub tender: Tender,
    /// With the float.
    pub amount: Money,
    pub float: i64,
}

/// None if it had been closed already.
pub async fn close(db: &PgPool, actor: Actor, till: Till, closing: Closing<'_>) -> Result<Option<Vec<Count>>> {
    let open = super::of(db, actor, till).await?.open;
    let Some(open) = open.filter(|open| open.number <= closing.number) else { return Ok(None) };
    open.require_as_seen(closing.seen)?;
    let note = text::paragraphs("note", closing.note, 1000)?;
    let counts = open.takings.iter().map(|&(tender, takings)| closing.count(tender, takings));
    let counts: Vec<_> = counts.collect::<Result<_>>()?;

    let (id, mut tx) = (Uuid::now_v7(), db.begin().await?);
    let inserted = sqlx::query!(
        "insert into cash_up (id, day, staff_id, number, note, closed_by) values ($1, $2, $3, $4, $5, $6)
         on conflict on constraint a_cash_up_closes_once do nothing",
        id,
        till.day,
        till.staff.0,
        open.number,
        note,
        actor.id.0,
    );
    if inserted.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(None);
    }
    let (currencies, tenders, floats, takings, counted): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (counts.iter())
        .map(|each| {
            (each.takings.currency.code(), each.tender, each.float.minor, each.takings.minor, each.counted.minor)
        })
        .collect();
    let entries: Vec<_> = open.entries.iter().map(|entry| entry.id).collect();
    sqlx::query!(
        "with entries as (insert into cash_up_entry (cash_up_id, ledger_id) select $1, unnest($2::bigint[]))
         insert into cash_up_count (cash_up_id, currency, tender, opening, takings, counted)
         select $1, * from unnest($3::text[], $4::tender[], $5::bigint[], $6::bigint[], $7::bigint[])",
        id,
        &entries,
        currencies as _,
        tenders as _,
        &floats,
        &takings,
        &counted,
    )
    .execute(&mut *tx)
    .await?;

    let mut entry = audit::Entry::new(Action::ClosedCashUp, id, hall_time::date(till.day));
    for count in counts.iter().filter(|count| count.expected().minor != 0 || count.counted.minor != 0) {
        entry = entry.change_of(Field::Expected, count.tender.label(), Value::NONE, count.expected()).change_of(
            Field::Counted,
            count.tender.label(),
            Value::NONE,
            count.counted,
        );
    }
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(Some(counts))
}

impl Closing<'_> {
    fn count(self, tender: Tender, takings: Money) -> Result<Count> {
        let currency = takings.currency;
        let given = self.counted.iter().find(|each| (each.tender, each.amount.currency) == (tender, currency));
        let (counted, float) = match given {
            Some(given) if given.float < 0 => return Err(Error::invalid("float", msg!("cash-up-float-negative"))),
            Some(given) => (given.amount, given.float),
            None if takings.minor == 0 => (takings, 0),
            None => return Err(Error::invalid("counted", msg!("cash-up-count-missing"))),
        };
        Ok(Count { tender, float: currency.amount(float), takings, counted })
    }
}
