//! Putting something about money in front of staff.

use base::{Result, ids::BookingId, messages::Message, money::Money};
use sqlx::{PgConnection, types::Json};

use super::Posting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "concern_kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ConcernKind {
    /// The house owes money that did not come online.
    PayByHand,
    RefundFailed,
    Dispute,
    /// It fits no order.
    StrayMoney,
    /// It came for seats that had gone, and was refunded.
    LateMoney,
    /// Someone made it in the provider's dashboard.
    OutsideRefund,
    /// Between the ledger and the provider.
    Difference,
}

#[derive(Clone, Debug)]
pub struct Concern<'a> {
    pub kind: ConcernKind,
    /// The provider's id for what it is about.
    pub subject: &'a str,
    pub booking: Option<BookingId>,
    pub amount: Money,
    pub detail: Option<Message>,
}

impl Concern<'_> {
    /// False if it had been raised before.
    pub async fn raise(self, tx: &mut PgConnection) -> Result<bool> {
        let inserted = sqlx::query!(
            "insert into concern (kind, subject, booking_id, amount, currency, detail) values ($1, $2, $3, $4, $5, $6)
             on conflict (kind, subject) do nothing",
            self.kind,
            self.subject,
            self.booking as _,
            self.amount.minor,
            self.amount.currency.code(),
            self.detail.map(Json) as _,
        );
        Ok(inserted.execute(tx).await?.rows_affected() == 1)
    }
}

/// Keeps the list of those to be paid by hand. A booking that is owed nothing leaves it, and its failed refunds are
/// made good.
pub(super) async fn owe_by_hand(tx: &mut PgConnection, owed: &[(Posting, i64)]) -> Result<()> {
    let (bookings, currencies, amounts): (Vec<_>, Vec<_>, Vec<_>) =
        owed.iter().map(|(posting, amount)| (posting.booking_id, posting.currency.code(), *amount)).collect();
    sqlx::query!(
        "with owed as (select * from unnest($1::uuid[], $2::text[], $3::bigint[]) as owed (booking_id, currency, amount)),
              ended as (update concern set resolved_at = now()
                        where kind in ('pay_by_hand', 'refund_failed') and resolved_at is null
                          and booking_id = any(array(select booking_id from owed where amount = 0)))
         insert into concern (kind, subject, booking_id, currency, amount)
         select 'pay_by_hand', booking_id::text, * from owed where amount > 0
         on conflict (kind, subject) do update set amount = excluded.amount, resolved_at = null, resolved_by = null",
        bookings as _,
        currencies as _,
        &amounts,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// To what a booking is still owed by hand, and for refunds that failed.
pub(super) async fn lower(tx: &mut PgConnection, booking: BookingId, by_hand: i64, failed: i64) -> Result<()> {
    sqlx::query!(
        "update concern
         set amount = least(amount, nullif(rest, 0)), resolved_at = case when rest = 0 then now() end
         from (values ('pay_by_hand'::concern_kind, $2::bigint), ('refund_failed', $3)) as owed (kind, rest)
         where booking_id = $1 and concern.kind = owed.kind and resolved_at is null",
        booking.0,
        by_hand,
        failed,
    )
    .execute(tx)
    .await?;
    Ok(())
}
