//! Scans that a door made while it was cut off. Those people are inside, so none is refused: it checks its ticket in,
//! or it is kept as a clash for staff to look at.

pub mod review;

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{PerformanceId, TicketId},
    messages::{Message, ToValue},
    msg,
};
use chrono::{DateTime, TimeDelta, Utc};
use sqlx::PgPool;
use uuid::Uuid;

use super::door::{self, Door, Entering};
use crate::{
    orders::{Event, record},
    programme::performance,
    rights,
};

const MOST_AT_ONCE: usize = 100;
/// A scan that claims to be older comes from a broken clock.
const OLDEST: TimeDelta = TimeDelta::days(30);
/// Before the doors open. On a date that was postponed, an earlier scan was meant for the old one.
const EARLIEST: TimeDelta = TimeDelta::hours(3);

#[derive(Clone, Debug)]
pub struct LateScan {
    /// The door's name for it. A party that went in together shares one.
    pub id: Uuid,
    pub ticket: TicketId,
    /// The one that the door's list had for the ticket.
    pub hash: String,
    /// On the door's clock.
    pub at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "scan_outcome", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Admitted,
    AdmittedTwice,
    Cancelled,
    CodeReplaced,
    /// The ticket or its performance has been given another date.
    OtherDate,
    NotPaid,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("late-scan-outcome", outcome = self.name())
    }
}

/// The outcome of each, which is the same however often it is sent, or None for a ticket that does not exist.
/// `sent_at` is the door's clock now, by which a wrong clock is put right.
pub async fn record(
    db: &PgPool,
    actor: Actor,
    at: PerformanceId,
    sent_at: Option<DateTime<Utc>>,
    scans: &[LateScan],
) -> Result<Vec<Option<Outcome>>> {
    rights::for_performance(db, actor, Role::Door, at).await?;
    let now = performance::get(db, Some(actor), at).await?.as_of;
    if scans.len() > MOST_AT_ONCE {
        return Err(Error::invalid("scans", msg!("late-scans-too-many", most = MOST_AT_ONCE)));
    }
    let mut outcomes = Vec::new();
    for scan in scans {
        let ago = (sent_at.unwrap_or(now) - scan.at).clamp(TimeDelta::zero(), OLDEST);
        outcomes.push(Box::pin(record_one(db, actor, at, scan, now - ago)).await?);
    }
    Ok(outcomes)
}

async fn record_one(
    db: &PgPool,
    actor: Actor,
    at: PerformanceId,
    scan: &LateScan,
    time: DateTime<Utc>,
) -> Result<Option<Outcome>> {
    let mut tx = db.begin().await?;
    let booking = sqlx::query_scalar!("select booking_id from ticket where id = $1", scan.ticket.0);
    let Some(booking) = booking.fetch_optional(&mut *tx).await? else { return Ok(None) };
    let booking = record::lock_with_only(&mut tx, booking, scan.ticket).await?;
    if !actor.shows.contains(booking.performance.show_id) {
        return Ok(None);
    }
    let known = sqlx::query!(
        r#"select secret, code_hash(secret) as "hash!", checked_in_key, checked_in_by,
                  (select outcome from late_scan where ticket_id = $1 and id = $2) as "outcome?: Outcome",
                  (select max(created_at) from rescheduling where performance_id = $3) as postponed_at
           from ticket where id = $1"#,
        scan.ticket.0,
        scan.id,
        at.0,
    );
    let known = known.fetch_one(&mut *tx).await?;
    if known.outcome.is_some() {
        return Ok(known.outcome);
    }

    let (ticket, key) = (booking.ticket(scan.ticket)?, IdempotencyKey::parse(&scan.id.to_string())?);
    // The door asked first, and only the answer was lost.
    let had_arrived =
        known.checked_in_key.is_some_and(|first| first == key.as_str() || first == key.within(&known.secret).as_str());
    // A door that has not heard of a postponement goes on admitting to the evening that was given up.
    let doors = booking.performance.doors_open_at().unwrap_or(booking.performance.starts_at);
    let is_for_old_date = known.postponed_at.is_some_and(|at| time < at.max(doors.utc() - EARLIEST));
    let obstacle = door::obstacle(&booking, ticket, Door { performance: at, any_day: true });
    let outcome = match obstacle.map(|obstacle| obstacle.refusal) {
        _ if had_arrived => Outcome::Admitted,
        Some(Refusal::TicketCancelled) => Outcome::Cancelled,
        Some(Refusal::NotPaid) => Outcome::NotPaid,
        _ if known.hash != scan.hash => Outcome::CodeReplaced,
        _ if is_for_old_date => Outcome::OtherDate,
        Some(Refusal::AlreadyCheckedIn) => Outcome::AdmittedTwice,
        Some(_) => Outcome::OtherDate,
        None => Outcome::Admitted,
    };
    let other_at = ticket.checked_in_at.filter(|_| !had_arrived).map(|time| time.utc());
    sqlx::query!(
        "insert into late_scan (id, ticket_id, performance_id, sent_by, scanned_at, outcome, other_at, other_by)
         values ($1, $2, $3, $4, $5, $6, $7, $8)",
        scan.id,
        scan.ticket.0,
        at.0,
        actor.id.0,
        time,
        outcome as _,
        other_at,
        other_at.and(known.checked_in_by),
    )
    .execute(&mut *tx)
    .await?;
    if outcome != Outcome::Admitted {
        let reason = &outcome.label().to_value();
        Event::AdmittedInError { booking: &booking, ticket, reason }.emit(&mut tx, actor).await?;
    } else if !had_arrived {
        door::stamp(&mut tx, actor, &booking, &[ticket], Some(Entering { key: Some(&key), at: Some(time) })).await?;
    }
    tx.commit().await?;
    Ok(Some(outcome))
}
