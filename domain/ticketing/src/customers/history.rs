//! What a person has booked and spent, over all their records. A booking that has been erased is nobody's.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, PerformanceId},
    money::{Currency, Money},
    paging,
    paging::Page,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::Customer;
use crate::{
    orders::{Kind, Status},
    programme::{Performance, performance},
};

/// A booking without its tickets, of which it may have thousands.
#[derive(Clone, Debug)]
pub struct Purchase {
    pub id: BookingId,
    pub reference: String,
    pub status: Status,
    pub kind: Kind,
    pub performance: Performance,
    /// The live ones.
    pub tickets: i64,
    pub total: Money,
}

#[derive(Clone, Copy, Debug)]
pub struct Spending {
    pub charged: Money,
    /// Less refunds.
    pub paid: Money,
}

/// The newest first.
pub async fn history(
    db: &PgPool,
    actor: Actor,
    customer: &Customer,
    after: Option<BookingId>,
) -> Result<Page<Purchase, BookingId>> {
    actor.require(Role::Seller)?;
    let rows = sqlx::query!(
        r#"select booking.id as "id!: BookingId", reference as "reference!", status as "status!", sold_as as "sold_as!",
                  performance_id as "performance_id!: PerformanceId", charged as "charged!",
                  (select count(*) from ticket where booking_id = booking.id and cancelled_at is null) as "tickets!"
           from (select booking_id as id from (select booking_id from customer_booking where record_id = any($1) offset 0) as theirs
                 where booking_id < $2 order by 1 desc limit $3) as page
                join booking using (id) cross join balance(booking.id)
           order by booking.id desc"#,
        customer.record_ids() as _,
        after.map_or(Uuid::max(), |id| id.0),
        paging::FETCH,
    );
    let rows = rows.fetch_all(db).await?;
    let dates = performance::load_many(db, &Vec::from_iter(rows.iter().map(|row| row.performance_id))).await?;
    let purchases = rows.into_iter().filter_map(|row| {
        let performance = dates.iter().find(|date| date.id == row.performance_id)?.clone();
        Some(Purchase {
            id: row.id,
            reference: row.reference,
            status: row.status,
            kind: row.sold_as,
            tickets: row.tickets,
            total: performance.currency.amount(row.charged),
            performance,
        })
    });
    Ok(Page::cut(purchases.collect(), |purchase| purchase.id))
}

/// From the ledger, for each currency.
pub async fn spending(db: &PgPool, actor: Actor, customer: &Customer) -> Result<Vec<Spending>> {
    actor.require(Role::Seller)?;
    let sums = sqlx::query!(
        r#"select currency as "currency!: Currency",
                  coalesce(sum(amount) filter (where payment_id is null), 0)::bigint as "charged!",
                  coalesce(-sum(due_change(ledger)) filter (where payment_id is not null), 0)::bigint as "paid!"
           from ledger where booking_id = any(array(select booking_id from customer_booking where record_id = any($1)))
           group by currency order by currency"#,
        customer.record_ids() as _,
    );
    let sums = sums.fetch_all(db).await?.into_iter();
    Ok(sums
        .map(|sum| Spending { charged: sum.currency.amount(sum.charged), paid: sum.currency.amount(sum.paid) })
        .collect())
}
