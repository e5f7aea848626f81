//! The books. Each charge, payment and refund is a row, which is never changed, and what is due is worked out from them.
//!
//! Whoever writes a booking's rows has locked the booking, so nothing is paid back twice.

pub mod concern;
mod holding;
pub mod refund;
mod row;

use base::{
    Result,
    actor::{Actor, Role},
    ids::AccountId,
};
pub use holding::{Holding, holdings};
pub(crate) use row::Row;
pub use row::{Cause, Kind, Posting, Tender};
use sqlx::{PgConnection, types::Json};

/// One booking's rows, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balance {
    /// Sales and fees, less cancellations.
    pub charged: i64,
    /// Payments, less refunds.
    pub paid: i64,
}

impl Balance {
    /// Negative if the house owes the customer.
    pub fn due(self) -> i64 {
        self.charged - self.paid
    }

    pub fn surplus(self) -> i64 {
        (-self.due()).max(0)
    }

    /// With more of the booking's rows.
    pub(crate) fn after<'a>(self, rows: impl IntoIterator<Item = &'a Row>) -> Self {
        rows.into_iter().fold(self, |Self { charged, paid }, row| match row.kind {
            Kind::Sale | Kind::Cancellation | Kind::Fee => Self { charged: charged + row.amount, paid },
            Kind::Payment => Self { charged, paid: paid + row.amount },
            Kind::Refund => Self { charged, paid: paid - row.amount },
        })
    }
}

/// `by` is None for what happens by itself.
pub(crate) async fn append(tx: &mut PgConnection, by: Option<Actor>, rows: &[Row]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "insert into ledger (booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate,
                             discount, tender, payment_id, refund_id, staff_id)
         select booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate,
                discount, tender, payment_id, refund_id, $2
         from jsonb_populate_recordset(null::ledger, $1)",
        Json(rows) as _,
        staff(by) as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The ledger outlasts a customer's account, so it names only staff.
fn staff(by: Option<Actor>) -> Option<AccountId> {
    by.filter(|actor| actor.role >= Role::Door).map(|actor| actor.id)
}
