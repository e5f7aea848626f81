//! All that has happened to one booking's money.

use base::{
    Result,
    ids::{BookingId, PaymentId, RefundId, TicketId},
    money::Money,
};
use chrono::{DateTime, Utc};
use sqlx::PgPool;

use crate::ledger::{Cause, Kind, Tender, refund::Status};

/// The oldest first.
#[derive(Clone, Debug)]
pub struct History {
    pub rows: Vec<Row>,
    pub refunds: Vec<Refund>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub at: DateTime<Utc>,
    pub kind: Kind,
    pub cause: Cause,
    pub amount: Money,
    pub ticket: Option<TicketId>,
    pub tender: Option<Tender>,
    pub payment: Option<PaymentId>,
    /// The name of the member of staff who did it.
    pub staff: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Refund {
    pub id: RefundId,
    pub at: DateTime<Utc>,
    pub amount: Money,
    pub tender: Tender,
    pub status: Status,
    /// For staff only.
    pub reason: String,
}

/// The caller has checked the right to see the booking.
pub async fn of(db: &PgPool, id: BookingId) -> Result<History> {
    let rows = sqlx::query!(
        r#"select at, kind, cause, amount, currency, ticket_id, tender, payment_id,
                  (select name from account where account.id = staff_id) as staff
           from ledger where booking_id = $1 order by id"#,
        id.0,
    )
    .map(|row| Row {
        at: row.at,
        kind: row.kind,
        cause: row.cause,
        amount: row.currency.amount(row.amount),
        ticket: row.ticket_id,
        tender: row.tender,
        payment: row.payment_id,
        staff: row.staff,
    });
    let refunds = sqlx::query!(
        "select refund.id, refund.created_at, amount, currency, tender, refund.status, reason
         from refund join booking on booking.id = booking_id join performance on performance.id = performance_id
         where booking_id = $1 order by refund.created_at, refund.id",
        id.0,
    )
    .map(|row| Refund {
        id: row.id,
        at: row.created_at,
        amount: row.currency.amount(row.amount),
        tender: row.tender,
        status: row.status,
        reason: row.reason,
    });
    Ok(History { rows: rows.fetch_all(db).await?, refunds: refunds.fetch_all(db).await? })
}
