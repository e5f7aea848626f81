//! A buyer asks their bank for the money back. The provider takes it at once, and returns it if the house wins.

use base::{Result, msg};
use sqlx::{PgConnection, PgExecutor, PgPool, types::Json};

use super::{reconcile::Object, reversal, reversal::Locked};
use crate::{
    ledger,
    ledger::{
        Cause, Kind,
        concern::{Concern, ConcernKind},
    },
    orders::{Booking, Event, paid},
    pricing::RefundTerms,
    programme,
};

/// Whether it is decided, and where the money is. An appeal makes one that was lost open again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "dispute_status", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// No money has been taken so far.
    Inquiry,
    Open,
    Lost,
    /// Also an inquiry that led to nothing.
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisputeState {
    pub status: Status,
    /// What the provider has taken, or else what is disputed.
    pub amount: i64,
}

impl DisputeState {
    pub fn taken(self) -> i64 {
        if matches!(self.status, Status::Open | Status::Lost) { self.amount } else { 0 }
    }
}

/// A dispute as the provider has it.
#[derive(Clone, Debug)]
pub struct Reported {
    pub provider_id: String,
    pub intent: String,
    pub state: DisputeState,
    /// The provider's own word for its status.
    pub stage: String,
}

pub async fn recorded(db: impl PgExecutor<'_>, provider_id: &str) -> Result<Option<DisputeState>> {
    let state = sqlx::query_as!(
        DisputeState,
        r#"select status as "status: Status", amount from dispute where provider_id = $1"#,
        provider_id,
    );
    Ok(state.fetch_optional(db).await?)
}

/// Brings the records up to what the provider says. Each change puts it in front of staff again.
///
/// `before` is what was recorded when the provider was asked. False if that has changed: the answer may be the older.
pub async fn record(db: &PgPool, before: Option<DisputeState>, reported: &Reported) -> Result<bool> {
    let Reported { provider_id, intent, state, stage } = reported;
    let mut tx = db.begin().await?;
    let Some(payment) = Locked::by_intent(&mut tx, intent).await? else {
        reversal::postpone(&mut tx, Object::Dispute, provider_id, intent).await?;
        tx.commit().await?;
        return Ok(true);
    };
    if recorded(&mut *tx, provider_id).await? != before {
        return Ok(false);
    }
    reversal::stop_postponing(&mut tx, provider_id).await?;
    let DisputeState { status, amount } = *state;
    sqlx::query!(
        "with noted as (insert into dispute (provider_id, payment_id, amount, status) values ($1, $2, $3, $4)
                        on conflict (provider_id) do update set amount = $3, status = $4)
         insert into concern (kind, subject, booking_id, amount, currency, detail) values ('dispute', $1, $5, $3, $6, $7)
         on conflict (kind, subject) do update set amount = $3, detail = $7, resolved_at = null, resolved_by = null
         where (concern.amount, concern.detail) is distinct from (excluded.amount, excluded.detail)",
        provider_id,
        payment.id.0,
        amount,
        status as _,
        payment.home.id.0,
        payment.home.performance.currency.code(),
        Json(msg!("dispute-stands", status = <&str>::from(status), stage = stage.as_str())) as _,
    )
    .execute(&mut *tx)
    .await?;
    if before != Some(*state) {
        let (booking, tender) = (&payment.home, payment.tender);
        let event = match status {
            Status::Inquiry | Status::Open => Event::DisputeOpened { booking, tender, amount },
            Status::Lost | Status::Won => {
                Event::DisputeClosed { booking, tender, amount, is_won: status == Status::Won }
            }
        };
        event.emit(&mut tx, None).await?;
    }
    match state.taken() - before.map_or(0, DisputeState::taken) {
        0 => {}
        more @ 1.. => take(&mut tx, &payment, more).await?,
        less => give_back(&mut tx, &payment, provider_id, -less).await?,
    }
    tx.commit().await?;
    Ok(true)
}

/// The tickets stay as they are, and fall due again.
async fn take(tx: &mut PgConnection, payment: &Locked, amount: i64) -> Result<()> {
    for share in payment.share_out(tx, amount).await? {
        let row = share.booking.posting().refund(Cause::Dispute, share.amount, payment.tender, payment.id, None);
        ledger::append(tx, None, &[row]).await?;
        paid::settle(tx, None, share.booking.id, Cause::Cancelled).await?;
    }
    Ok(())
}

/// To the bookings that it was taken from. One that was cancelled meanwhile is refunded now, if its terms say so.
async fn give_back(tx: &mut PgConnection, payment: &Locked, dispute: &str, mut amount: i64) -> Result<()> {
    let taken = sqlx::query!(
        r#"select booking_id, sum(amount)::bigint as "amount!" from ledger where payment_id = $1 and cause = 'dispute'
           group by booking_id order by booking_id"#,
        payment.id.0,
    );
    for from in taken.fetch_all(&mut *tx).await? {
        let (booking, part) = (payment.booking(from.booking_id)?, from.amount.min(amount));
        if part > 0 {
            amount -= part;
            let row = booking.posting().refund(Cause::Dispute, -part, payment.tender, payment.id, None);
            ledger::append(tx, None, &[row]).await?;
            let surplus = booking.balance.after([&row]).surplus() - booking.balance.surplus();
            if surplus > 0 && may_forfeit(booking) {
                keep_for_staff(tx, booking, dispute, surplus).await?;
            }
            paid::settle(tx, None, booking.id, Cause::Cancelled).await?;
        }
    }
    Ok(())
}

/// The house keeps its due only out of what has been paid, so it kept nothing while the bank had the money.
fn may_forfeit(booking: &Booking) -> bool {
    booking.refunds != RefundTerms::Full
        && booking.performance.status != programme::Status::Cancelled
        && booking.tickets.iter().any(|ticket| ticket.cancelled_at.is_some())
}

/// As a fee, which staff can leave or refund. A surplus could only be paid out.
async fn keep_for_staff(tx: &mut PgConnection, booking: &Booking, dispute: &str, amount: i64) -> Result<()> {
    let fee = booking.posting().charge(Kind::Fee, Cause::CancelFee, amount, None, booking.fee_tax_rate);
    ledger::append(tx, None, &[fee]).await?;
    let concern = Concern {
        kind: ConcernKind::Dispute,
        subject: &format!("{dispute} ({})", booking.reference),
        booking: Some(booking.id),
        amount: booking.performance.currency.amount(amount),
        detail: Some(msg!("dispute-won-and-kept")),
    };
    concern.raise(tx).await.map(drop)
}
