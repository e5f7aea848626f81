//! What staff ask for, checked against the dates as they stand.

use base::{
    Error, Result,
    actor::{Actor, Role},
    hall_time::{GivenTime, HallTime},
    ids::PerformanceId,
    msg, text,
};
use chrono::TimeDelta;
use sqlx::PgConnection;

use crate::{
    orders::policy::Policy,
    programme::{Performance, Status, performance},
    scheduling,
};

/// For how many days after the new start refunds can stay open.
const MAX_REFUND_DAYS: i64 = 90;

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    ToBeAnnounced,
    Time(GivenTime),
    /// Another date of the same show.
    Date(PerformanceId),
}

#[derive(Clone, Copy, Debug)]
pub struct Grounds<'a> {
    pub reason: &'a str,
    /// None: until the new start.
    pub refund_until: Option<GivenTime>,
}

impl<'a> Grounds<'a> {
    pub fn because(reason: &'a str) -> Self {
        Self { reason, refund_until: None }
    }
}

pub(super) struct Plan {
    pub from: Performance,
    /// The date that the bookings will have: `from` at its new time, or another. None: it is to be announced.
    pub to: Option<Performance>,
    pub reason: String,
    pub refund_until: Option<HallTime>,
}

impl Plan {
    /// None if that has been done already.
    pub async fn of(
        tx: &mut PgConnection,
        actor: Actor,
        id: PerformanceId,
        destination: Destination,
        grounds: Grounds<'_>,
    ) -> Result<Option<Self>> {
        let from = performance::load(&mut *tx, id).await?;
        actor.require_for(Role::Operator, from.show_id)?;
        from.require_not_cancelled()?;
        let stored = sqlx::query!(
            r#"select erased_at is not null as "is_erased!", paused_at is not null as "is_paused!",
                      latest.target_id as "target?: PerformanceId", latest.refund_until as "refund_until?",
                      exists (select from booking where performance_id = $1 and status in ('awaiting_payment', 'confirmed'))
                      and not exists (select from rescheduled_booking where rescheduling_id = latest.id and batch is not null)
                          as "has_unseated!"
               from performance left join lateral (
                   select id, target_id, refund_until from rescheduling where performance_id = $1
                   order by created_at desc limit 1) as latest on true
               where performance.id = $1"#,
            id.0,
        )
        .fetch_one(&mut *tx)
        .await?;
        let is_postponed = from.status == Status::Postponed;
        if from.status == Status::Draft {
            return Err(Error::invalid("performance", msg!("draft-is-not-postponed")));
        } else if stored.is_erased && !is_postponed {
            return Err(Error::invalid("performance", msg!("erased-so-not-postponed", performance = from)));
        }

        let to = match destination {
            Destination::ToBeAnnounced if is_postponed => return Ok(None),
            Destination::ToBeAnnounced => None,
            Destination::Time(time) => {
                let starts_at = time.resolve("starts_at", from.hall.time_zone)?;
                if starts_at == from.starts_at && !is_postponed {
                    return Ok(None);
                }
                let to = retimed(&from, starts_at, stored.is_paused)?;
                scheduling::require_free(tx, actor, &to).await?;
                Some(to)
            }
            Destination::Date(to) => {
                let is_repeated = is_postponed && stored.target == Some(to);
                if is_repeated && !stored.has_unseated {
                    return Ok(None);
                }
                let to = target(tx, &from, to).await?;
                // Past its deadline it is made anew, so that whoever moves now can still refuse the date.
                if is_repeated && stored.refund_until > Some(from.as_of) {
                    return Ok(None);
                }
                Some(to)
            }
        };
        let reason = text::paragraphs("reason", grounds.reason, 1000)?;
        if reason.is_empty() {
            return Err(Error::invalid("reason", msg!("text-missing", field = "reason")));
        }
        let refund_until = deadline(to.as_ref(), grounds.refund_until)?;
        Ok(Some(Self { from, to, reason, refund_until }))
    }

    /// Of a transfer.
    pub fn target(&self) -> Option<&Performance> {
        self.to.as_ref().filter(|to| to.id != self.from.id)
    }
}

/// Its deadlines move with it, and a sale that staff had paused stays so.
fn retimed(from: &Performance, starts_at: HallTime, is_paused: bool) -> Result<Performance> {
    let later = starts_at.utc() - from.starts_at.utc();
    let shifted = |time: HallTime| from.hall.time_zone.at(time.utc() + later);
    let status = if is_paused { Status::Paused } else { Status::Published };
    let mut to = Performance { starts_at, status, ..from.clone() };
    to.terms.sale_closes_at = from.terms.sale_closes_at.map(shifted);
    to.terms.cancel_until = from.terms.cancel_until.map(shifted);
    let closes_at = to.sale_closes_at();
    if to.has_started() {
        Err(Error::invalid("starts_at", msg!("start-is-past", starts_at)))
    } else if to.terms.sale_opens_at >= Some(closes_at) {
        Err(Error::invalid("starts_at", msg!("sale-opens-too-late", closes_at)))
    } else {
        Ok(to)
    }
}

async fn target(tx: &mut PgConnection, from: &Performance, id: PerformanceId) -> Result<Performance> {
    let found = performance::load_many(tx, &[id]).await?.pop();
    let to = found.filter(|to| to.show_id == from.show_id && to.id != from.id);
    let to = to.ok_or_else(|| Error::invalid("to", msg!("transfer-needs-another-date")))?;
    Policy::Desk { even_if_blocked: false, seen: None }.require_open(&to)?;
    if to.has_started() {
        Err(Error::invalid("to", msg!("start-is-past", starts_at = to.starts_at)))
    } else if to.currency != from.currency {
        Err(Error::invalid("to", msg!("move-other-currency")))
    } else {
        Ok(to)
    }
}

fn deadline(to: Option<&Performance>, given: Option<GivenTime>) -> Result<Option<HallTime>> {
    let refuse = |message| Err(Error::invalid("refund_until", message));
    match (to, given) {
        (to, None) => Ok(to.map(|to| to.starts_at)),
        (None, Some(_)) => refuse(msg!("refunds-stay-open")),
        (Some(to), Some(given)) => {
            let until = given.resolve("refund_until", to.hall.time_zone)?;
            if until.utc() <= to.as_of {
                refuse(msg!("start-is-past", starts_at = until))
            } else if until.utc() > to.starts_at.utc() + TimeDelta::days(MAX_REFUND_DAYS) {
                refuse(msg!("refunds-end-too-late", most = MAX_REFUND_DAYS))
            } else {
                Ok(Some(until))
            }
        }
    }
}
