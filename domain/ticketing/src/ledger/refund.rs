//! Deciding that money goes back. The worker tells the provider afterwards, so no call is made under a lock.

use std::collections::HashMap;

use base::{
    Result,
    actor::Actor,
    ids::{BookingId, RefundId},
    messages::Message,
    msg,
};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Balance, Cause, Holding, Posting, append, concern, holdings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "refund_status", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// The provider may not have it yet.
    Requested,
    Pending,
    /// The buyer has to give the provider a bank account.
    RequiresAction,
    Succeeded,
    Failed,
}

impl Status {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("refund-status", status = self.name())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refund {
    pub id: RefundId,
    pub posting: Posting,
    /// Its tender is the way that the money goes.
    pub part: Holding,
}

impl Refund {
    pub fn new(posting: Posting, part: Holding) -> Self {
        Self { id: RefundId(Uuid::now_v7()), posting, part }
    }
}

/// Those by hand are done at once, and those online are requested.
pub(crate) async fn record(
    tx: &mut PgConnection,
    by: Option<Actor>,
    cause: Cause,
    reason: &str,
    refunds: &[Refund],
) -> Result<()> {
    if refunds.is_empty() {
        return Ok(());
    }
    let (ids, bookings, payments, tenders, amounts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = refunds
        .iter()
        .map(|Refund { id, part, .. }| (*id, part.booking, part.payment, part.tender, part.amount))
        .collect();
    sqlx::query!(
        "insert into refund (id, booking_id, payment_id, tender, amount, reason, status, check_at)
         select new.*, $6, case when is_online then 'requested' else 'succeeded' end::refund_status,
                case when is_online then now() end
         from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::tender[], $5::bigint[]) as new (id, booking, payment, tender, amount),
              lateral (select tender in ('card', 'konbini') as is_online) as kind",
        ids as _,
        bookings as _,
        payments as _,
        tenders as _,
        &amounts,
        reason,
    )
    .execute(&mut *tx)
    .await?;
    let rows = refunds
        .iter()
        .map(|Refund { id, posting, part }| posting.refund(cause, part.amount, part.tender, part.payment, Some(*id)));
    append(tx, by, &Vec::from_iter(rows)).await
}

/// Follows each change of some bookings' balances, which are given as they now stand.
///
/// What was paid online beyond the charges is refunded, and staff are told of the rest. A payment page that is open
/// is looked at again, since it may now ask for the wrong amount.
pub(crate) async fn settle(
    tx: &mut PgConnection,
    by: Option<Actor>,
    cause: Cause,
    balances: &[(Posting, Balance)],
) -> Result<Vec<Refund>> {
    let ids = |only: fn(Balance) -> bool| -> Vec<BookingId> {
        balances.iter().filter(|(_, balance)| only(*balance)).map(|(posting, _)| posting.booking_id).collect()
    };
    let (overpaid, mut online) = (ids(|balance| balance.surplus() > 0), HashMap::<_, Vec<_>>::new());
    if !overpaid.is_empty() {
        for holding in holdings(tx, &overpaid).await?.into_iter().filter(|holding| holding.tender.is_online()) {
            online.entry(holding.booking).or_default().push(holding);
        }
    }

    let (mut refunds, mut by_hand) = (Vec::new(), Vec::new());
    for &(posting, balance) in balances {
        let parts = Holding::draw(online.remove(&posting.booking_id).unwrap_or_default(), balance.surplus());
        by_hand.push((posting, balance.surplus() - parts.iter().map(|part| part.amount).sum::<i64>()));
        refunds.extend(parts.into_iter().map(|part| Refund::new(posting, part)));
    }
    record(tx, by, cause, "", &refunds).await?;
    concern::owe_by_hand(tx, &by_hand).await?;
    sqlx::query!(
        "update checkout set check_at = now() where booking_id = any($1) and status in ('starting', 'open', 'voucher')",
        ids(|_| true) as _,
    )
    .execute(tx)
    .await?;
    Ok(refunds)
}

/// Staff have paid back a part of what the house owed, and `rest` is left. They decide how that goes back too. Settling
/// it would send a refund that has failed to the provider again.
pub(crate) async fn keep_owing(tx: &mut PgConnection, booking: BookingId, rest: i64) -> Result<()> {
    let held = holdings(tx, &[booking]).await?;
    let failed = rest.min(held.iter().filter(|holding| holding.tender.is_online()).map(|holding| holding.amount).sum());
    concern::lower(tx, booking, rest - failed, failed).await
}
