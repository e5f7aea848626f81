//! The money that goes back for a whole performance: how much it would be, and how far it has got.

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    paging,
    paging::Page,
};
use sqlx::PgPool;

use crate::{
    ledger::refund::Status,
    orders::{Booking, record},
    rights,
};

/// In minor units of the performance's currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub count: i64,
    pub amount: i64,
}

/// Each counts bookings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub online: Sum,
    pub by_hand: Sum,
}

impl Forecast {
    pub fn is_nothing(self) -> bool {
        self.online.count + self.by_hand.count == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// These count online refunds.
    pub unsent: Sum,
    /// The provider has them, and waits for a bank or for the buyer.
    pub under_way: Sum,
    pub done: Sum,
    pub failed: Sum,
    /// This counts the bookings that staff have still to pay, also after a failure.
    pub owed: Sum,
}

/// What cancelling it now would give back. Fees that were kept from earlier cancellations stay kept.
pub async fn forecast(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Forecast> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let sums = sqlx::query!(
        r#"select count(*) filter (where online > 0) as "online_count!", coalesce(sum(online), 0)::bigint as "online!",
                  count(*) filter (where back > online) as "by_hand_count!",
                  coalesce(sum(back - online), 0)::bigint as "by_hand!"
           from booking, balance(booking.id),
                lateral (select greatest(0, paid - greatest(0, charged - booking.fee - sum(price - discount + ticket.fee))) as back
                         from ticket where booking_id = booking.id and cancelled_at is null) as ended,
                lateral (select least(back, coalesce(sum(held), 0)) as online
                         from (select -sum(due_change(ledger)) as held from ledger join payment on payment.id = payment_id
                               where ledger.booking_id = booking.id and payment_intent is not null group by payment_id) as holding
                         where held > 0) as drawn
           where booking.performance_id = $1 and status in ('awaiting_payment', 'confirmed') and paid > 0"#,
        id.0,
    )
    .fetch_one(db)
    .await?;
    Ok(Forecast {
        online: Sum { count: sums.online_count, amount: sums.online },
        by_hand: Sum { count: sums.by_hand_count, amount: sums.by_hand },
    })
}

pub async fn of(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Progress> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let refunds = sqlx::query!(
        r#"select refund.status, count(*) as "count!", sum(amount)::bigint as "amount!"
           from booking join refund on booking_id = booking.id
           where performance_id = $1 and tender in ('card', 'konbini') group by refund.status"#,
        id.0,
    )
    .fetch_all(db)
    .await?;
    let sum = |statuses: &[Status]| {
        let rows = refunds.iter().filter(|row| statuses.contains(&row.status));
        rows.fold(Sum::default(), |sum, row| Sum { count: sum.count + row.count, amount: sum.amount + row.amount })
    };
    let owed = sqlx::query_as!(
        Sum,
        r#"select count(*) as "count!", coalesce(sum(paid - charged), 0)::bigint as "amount!"
           from booking, balance(booking.id) where performance_id = $1 and paid > charged"#,
        id.0,
    );
    Ok(Progress {
        unsent: sum(&[Status::Requested]),
        under_way: sum(&[Status::Pending, Status::RequiresAction]),
        done: sum(&[Status::Succeeded]),
        failed: sum(&[Status::Failed]),
        owed: owed.fetch_one(db).await?,
    })
}

/// Those whom staff have still to pay. The cursor is a count of rows to skip.
pub async fn owed(db: &PgPool, actor: Actor, id: PerformanceId, skip: u32) -> Result<Page<Booking, u32>> {
    rights::for_performance(db, actor, Role::Operator, id).await?;
    let mut connection = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        r#"select id from booking, balance(booking.id) where performance_id = $1 and paid > charged
           order by coalesce(reading, name) collate "ja-x-icu", id offset $2 limit $3"#,
        id.0,
        i64::from(skip),
        paging::FETCH,
    )
    .fetch_all(&mut *connection)
    .await?;
    Ok(Page::after(skip, record::load_many(&mut connection, &ids).await?))
}
