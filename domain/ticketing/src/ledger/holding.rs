//! What the house still holds of each payment.

use base::{
    Result,
    ids::{BookingId, PaymentId},
};
use sqlx::PgConnection;

use super::Tender;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holding {
    pub booking: BookingId,
    pub payment: PaymentId,
    pub tender: Tender,
    pub amount: i64,
}

/// By booking, and then in the order in which they are paid back: online before by hand, and the latest first.
pub async fn holdings(db: &mut PgConnection, bookings: &[BookingId]) -> Result<Vec<Holding>> {
    let holdings = sqlx::query_as!(
        Holding,
        r#"select ledger.booking_id as booking, payment.id as payment, payment.tender,
                  -sum(due_change(ledger))::bigint as "amount!"
           from ledger join payment on payment.id = payment_id where ledger.booking_id = any($1)
           group by ledger.booking_id, payment.id having sum(due_change(ledger)) < 0
           order by ledger.booking_id, payment_intent is null, payment.created_at desc, payment.id"#,
        bookings as _,
    );
    Ok(holdings.fetch_all(db).await?)
}

impl Holding {
    /// As much of each, in turn, as makes up `amount`, or all of them.
    pub fn draw(holdings: impl IntoIterator<Item = Self>, mut amount: i64) -> Vec<Self> {
        let parts = holdings.into_iter().map(|holding| {
            let part = holding.amount.min(amount);
            amount -= part;
            Self { amount: part, ..holding }
        });
        parts.filter(|part| part.amount > 0).collect()
    }
}
